"""Holds a torch op's fake kernel against a rule, on one call with symbolic sizes."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import torch
from torch._dynamo.source import ConstantSource
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import (
    DimDynamic,
    ShapeEnv,
    has_free_unbacked_symbols,
    statically_known_true,
)

from ..rule import Made
from .binding import Binding, type_of
from .dtypes import DTYPES, name_of
from .naming import example_of

if TYPE_CHECKING:
    from opgen.runtime.signature import Output

# Torch refuses a tensor whose bytes it cannot count.
_MOST_ELEMENTS = 2**56


class Finding(NamedTuple):
    kind: str
    # Tells apart the findings of one kind: an output, an input or a check.
    subject: str
    message: str


class NoSuchCall(Exception):
    """Torch cannot make this call, as when it lacks a dtype."""


class Trial:
    """`arguments` are the rule's, by the spec's names, with every dim known."""

    def __init__(self, binding: Binding, arguments: dict[str, Any]) -> None:
        self.binding, self.rule = binding, binding.rule
        self._numbers = {
            name for name, theirs in binding.names.items()
            if "Tensor" not in type_of(binding.arguments[theirs])
        }  # fmt: skip
        self._with_values = arguments
        self.arguments = {name: self._seen(name, value) for name, value in arguments.items()}
        self.mode = FakeTensorMode(shape_env=ShapeEnv(duck_shape=False))
        self.mode.cache_enabled = False
        # For each place, which is an argument, an index in its list and an axis: the size there.
        self.sizes: dict[tuple[str, int, int], Any] = {}
        self.results: list[Any] = []

    def _seen(self, name: str, value: Any) -> Any:
        """A fake tensor has no elements."""
        if isinstance(value, list):
            return [self._seen(name, item) for item in value]
        if not self._is_tensor(value) or name in self._numbers:
            return value
        return self.rule.runtime.Tensor(value.dims, value.dtype)

    def _is_tensor(self, value: Any) -> bool:
        return isinstance(value, self.rule.runtime.Tensor)

    def findings(self) -> Iterator[Finding]:
        """Raises NoSuchCall."""
        passed = self._passed()
        try:
            made = self.rule(self.arguments)
        except self.rule.runtime.ShapeError as error:
            reason = str(error).partition("\n")[0].removeprefix(f"{self.rule.name}: ")
            if self._failure(passed) is None:
                message = f"the fake accepts a call that the spec refuses: {reason}"
                yield Finding("missing check", _without_numbers(reason), message)
            return
        self._check_is_traceable(made)
        if (failure := self._failure(passed)) is not None:
            message = f"the fake refuses a valid call: {failure}"
            yield Finding("refusal", _without_numbers(failure), message)
            return
        yield from self._specializations(made)
        for y, result in zip(self.binding.outputs, self.results, strict=False):
            yield from self._differences(y, made, result)

    def _check_is_traceable(self, made: Made) -> None:
        for y in self.binding.outputs:
            if made.outputs.get(y.name) is ...:
                raise NoSuchCall
            for x in made.tensors(y):
                _check_exists(x)
                if y.kind != "tensor" and (x.elements is None or None in x.value):
                    if x.dtype != "int64" or None in x.shape:
                        raise NoSuchCall

    def _passed(self) -> dict[str, Any]:
        binding, passed = self.binding, {}
        fixed_count = binding.for_rule(dict.fromkeys(binding.arguments)).get("output_count")
        if "output_count" not in binding.names:
            self.arguments["output_count"] = fixed_count
        for name in self.arguments.keys() - binding.names.keys() - {"output_count"}:
            self.arguments[name] = None
        attrs = self.rule.signature.keywords
        for name, theirs in binding.names.items():
            value, argument = self.arguments.get(name), binding.arguments[theirs]
            if value is None and argument.has_default_value():
                continue
            if value is None and name in attrs:
                value = self._seen(name, attrs[name].default)
            passed[theirs] = self._for_torch(name, value, type_of(argument))
        for theirs, argument in binding.arguments.items():
            if passed.get(theirs) is None and not argument.has_default_value():
                if isinstance(argument.type, torch.OptionalType):
                    passed[theirs] = None
                elif theirs in passed:
                    raise NoSuchCall
                else:
                    raise binding.misfit(f"it needs the argument {theirs}, which the spec lacks")
        return passed

    def _for_torch(self, name: str, value: Any, type_: str, at: int = 0) -> Any:
        if isinstance(value, list | tuple):
            return [self._for_torch(name, item, type_, i) for i, item in enumerate(value)]
        if self._is_tensor(value) and name in self._numbers:
            is_list = type_.startswith("List")
            kinds = int if "int" in type_ else (int, float)
            items = list(value.value or ())
            if len(value.dims) != is_list or not all(isinstance(item, kinds) for item in items):
                raise NoSuchCall
            if len(items) != (value.dims[0] if is_list else 1):
                raise NoSuchCall
            self.arguments[name] = self.rule.numbers(value.dims, items)
            return items if is_list else items[0]
        if self._is_tensor(value):
            return self._fake(name, at, value)
        attr = self.rule.signature.keywords.get(name)
        if not isinstance(value, str) or attr is None or "str" in type_:
            return bool(value) if "bool" in type_ and value is not None else value
        if attr.kind == "dtype" or type_ in ("Layout", "MemoryFormat"):
            if not hasattr(torch, value) or (attr.kind == "dtype" and value not in DTYPES):
                raise NoSuchCall
            return getattr(torch, value)
        if attr.codes and value not in attr.codes:
            return max(attr.codes.values()) + 1
        return attr.codes[value] if attr.codes else value

    def _fake(self, name: str, at: int, x: Any) -> Any:
        _check_exists(x)
        size = [self.size((name, at, axis), dim) for axis, dim in enumerate(x.dims)]
        with self.mode:
            return torch.empty(size, dtype=DTYPES[x.dtype])

    def size(self, place: tuple[str, int, int], dim: int) -> Any:
        env, source = self.mode.shape_env, ConstantSource(f"size{len(self.sizes)}")
        symbol = env.create_symbol(dim, source, DimDynamic.DYNAMIC)
        self.sizes[place] = env.create_symintnode(symbol, hint=dim, source=source)
        return self.sizes[place]

    def _failure(self, passed: dict[str, Any]) -> str | None:
        """Calls the fake. Kernels in Python take arguments by position, as far as they can be."""
        arguments = self.binding.arguments
        leading = [*itertools.takewhile(passed.__contains__, arguments)]
        leading = [name for name in leading if not arguments[name].kwarg_only]
        named = {name: value for name, value in passed.items() if name not in leading}
        try:
            with self.mode:
                result = self.binding.op(*(passed[name] for name in leading), **named)
        except Exception as error:
            return f"{type(error).__name__}: {error}".strip().partition("\n")[0]
        self.results = list(result) if len(self.binding.outputs) > 1 else [result]
        return None

    def _differences(self, y: Output, made: Made, result: Any) -> Iterator[Finding]:
        expected = made.tensors(y)
        found = [] if result is None else result if y.is_list or y.variadic else [result]
        if len(found) != len(expected):
            message = f"the fake gives {len(found)} for {y.name}, and the spec {len(expected)}"
            yield Finding("shape", y.name, f"of tensors, {message}")
            return
        for at, (x, fake) in enumerate(zip(expected, found, strict=True)):
            if y.kind == "tensor":
                theirs = tuple(fake.shape)
                ours = self._from_values(y, at, x.dims, theirs)
                if name_of(fake.dtype) != x.dtype:
                    message = f"the dtype {name_of(fake.dtype)}, and the spec {x.dtype}"
                    yield Finding("dtype", y.name, f"the fake gives {y.name} {message}")
            else:
                theirs = tuple(fake) if x.dims else (fake,)
                ours = x.elements or (self.rule.runtime.UNKNOWN,) * (x.dims[0] if x.dims else 1)
            if len(ours) != len(theirs) or not all(map(self._agrees, ours, theirs)):
                what = "shape" if y.kind == "tensor" else "value"
                message = f"the {what} {tuple(map(self.example, theirs))}, and the spec {ours}"
                yield Finding(what, y.name, f"the fake gives {y.name} {message}")

    def _from_values(self, y: Output, at: int, ours: Any, theirs: Any) -> Any:
        """The dims, with those from the call's values where the fake has a number.

        The rule's checks may leave one value only. If they do not, another call shows it.
        """
        known = [isinstance(self.example(n), int) for n in theirs]
        if len(ours) != len(theirs) or not any(map(self.rule.is_unknown, ours)):
            return ours
        valued = {x.name: self._with_values.get(x.name) for x in self.rule.signature.inputs}
        try:
            exact = self.rule(self.arguments | valued).tensors(y)[at].dims
        except self.rule.runtime.ShapeError:
            return ours
        return tuple(
            a if is_known else b for is_known, a, b in zip(known, exact, ours, strict=True)
        )

    def example(self, n: Any) -> Any:
        """The value of a size in this call, unless it depends on data."""
        is_backed = isinstance(n, torch.types.py_sym_types) and not has_free_unbacked_symbols(n)
        return example_of(n) if is_backed else n

    def _agrees(self, ours: Any, theirs: Any) -> bool:
        theirs = self.example(theirs)
        if not isinstance(theirs, torch.types.py_sym_types):
            return not self.rule.is_unknown(ours) and (ours == theirs or ours != ours)
        if ours is self.rule.runtime.UNKNOWN:
            return True
        ends = (ours.low, ours.high) if self.rule.is_unknown(ours) else (ours,)
        return not any(n is not None and statically_known_true(theirs != n) for n in ends)

    def _specializations(self, made: Made) -> Iterator[Finding]:
        """The sizes that the fake has fixed, though the rule takes the call with another one."""
        symbolic = {at: n for at, n in self.sizes.items() if self.example(n) >= 2}
        for place, n in symbolic.items():
            dim = self.example(n)
            if not statically_known_true(n == dim):
                continue
            # Dims that must be equal can only change together.
            alike = [at for at, other in symbolic.items() if self.example(other) == dim]
            others = [*range(dim + 1, dim + 9), 2 * dim, 3 * dim, *range(max(dim - 8, 2), dim)]
            changes = itertools.product(([place], alike), others)
            if any(self._accepts(places, other, made) for places, other in changes):
                name, _, axis = place
                message = (
                    f"the fake fixes dim {axis} of {name} at {dim}, and the spec leaves it free"
                )
                yield Finding("specialization", name, message)

    def _accepts(self, places: list[tuple[str, int, int]], dim: int, made: Made) -> bool:
        """Whether the rule takes this dim, and gives outputs that one graph could give too."""
        other, names = self._with(dict.fromkeys(places, dim)), {name for name, _, _ in places}
        # The length of a tensor such as a shape may decide which dims depend on its values.
        is_read = any(x.value_dependent and x.name in names for x in self.rule.signature.inputs)
        return other is not None and self._form(other, is_read) == self._form(made, is_read)

    def _with(self, others: dict[tuple[str, int, int], int]) -> Made | None:
        """The rule's result with other dims at some places; None if it refuses them."""

        def changed(name: str, value: Any, at: int = 0) -> Any:
            if isinstance(value, list):
                return [changed(name, item, i) for i, item in enumerate(value)]
            if not self._is_tensor(value) or name in self._numbers:
                return value
            dims = [others.get((name, at, i), old) for i, old in enumerate(value.dims)]
            is_same = tuple(dims) == value.dims
            return value if is_same else self.rule.runtime.Tensor(dims, value.dtype)

        try:
            return self.rule({name: changed(name, it) for name, it in self.arguments.items()})
        except self.rule.runtime.ShapeError:
            return None

    def _form(self, made: Made, with_unknowns: bool = False) -> list[Any]:
        """The counts, ranks and dtypes, and the floats, which torch takes only as numbers."""
        return [
            (
                y.name,
                x.shape and [with_unknowns and dim is None for dim in x.shape],
                x.dtype,
                "float" in y.kind and x.value,
            )
            for y in self.binding.outputs
            for x in made.tensors(y)
        ]


def _check_exists(x: Any) -> None:
    if x.dtype not in DTYPES or x.shape is None:
        raise NoSuchCall
    count = 1
    for dim in x.shape:
        count *= dim or 1
    if count > _MOST_ELEMENTS:
        raise NoSuchCall


def _without_numbers(message: str) -> str:
    """What two failures of one check have in common."""
    return re.sub(r"(?:u?int|b?float|complex)\d\w*|\bbool\b|'[^']*'|[-\d.,()\[\] ]", "", message)
