"""One op, as far as callers need it: the signature and the generated functions of each version."""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.catalog.cache import cached
from opgen.fingerprint import digest
from opgen.naming import function_name, python_name

if TYPE_CHECKING:
    from opgen.ir.rule import Attribute, Op, Rule


class Version(NamedTuple):
    since: int
    infer: Any
    export: Any
    # Whether the functions take `opset`, and whether they take `output_count`.
    takes_opset: bool
    counts_outputs: bool
    # The names of the inputs, a variadic one aside.
    inputs: tuple[str, ...]
    required_inputs: tuple[int, ...]
    # The positions of the inputs whose values reach a shape.
    value_inputs: tuple[int, ...]
    variadic_input: bool
    # The keyword and the type of each attribute, by its name in the spec.
    attrs: dict[str, tuple[str, str]]
    required_attrs: tuple[str, ...]
    # The attributes that may be left out, and whose choices do not include the empty string.
    nonempty_attrs: tuple[str, ...]
    least_outputs: int
    # None if an output is variadic.
    most_outputs: int | None
    outputs: tuple[str, ...]


class Definition:
    """`key` changes with all that `compile` depends on, or is None for an op that is not kept."""

    def __init__(
        self, namespace: str, name: str, path: str, key: str | None, compile: Callable[[], Op]
    ) -> None:
        self.namespace, self.name, self.path = namespace, name, path
        self.full_name = f"{namespace}.{name}"
        self._key, self._compile = key, compile

    def __getstate__(self) -> dict[str, Any]:
        # Code cannot be pickled, and all that is left out is made again on first use.
        return {name: value for name, value in vars(self).items() if not hasattr(Definition, name)}

    @functools.cached_property
    def op(self) -> Op:
        """The compiled rules. Unlike `versions`, this always needs the compiler."""
        return self._compile()

    @functools.cached_property
    def _generated(self) -> tuple[CodeType, list[tuple[Any, ...]]]:
        return (
            cached(digest(self._key, self.name), self._generate) if self._key else self._generate()
        )

    @functools.cached_property
    def module(self) -> dict[str, Any]:
        """The names that the op's generated Python defines."""
        names: dict[str, Any] = {"__name__": f"opinfer.{self.full_name}"}
        exec(self._generated[0], names)
        return names

    @functools.cached_property
    def versions(self) -> tuple[Version, ...]:
        """Oldest first."""
        module, signatures = self.module, self._generated[1]
        return tuple(
            Version(since, module[infer], module.get(export), *signature)
            for since, infer, export, *signature in signatures
        )

    def at(self, opset: int | None) -> Version | None:
        """The version that holds at an opset, by default the newest; None before the first."""
        held = (v for v in reversed(self.versions) if opset is None or v.since <= opset)
        return next(held, None)

    def _generate(self) -> tuple[CodeType, list[tuple[Any, ...]]]:
        from opgen.targets.python import module_source

        op = self.op
        code = compile(module_source(op), f"<{self.full_name}>", "exec", dont_inherit=True)
        return code, [_signature(op, rule) for rule in op.rules]


def _signature(op: Op, rule: Rule) -> tuple[Any, ...]:
    """The fields of a `Version`, with names for its functions. `marshal` takes no `Text`."""
    suffix = rule.since if len(op.rules) > 1 else None
    fixed = [x for x in rule.inputs if not x.variadic]
    return (
        rule.since,
        function_name("infer", op.name, suffix),
        function_name("export", op.name, suffix),
        len(rule.opsets) > 1,
        rule.counts_outputs,
        tuple(str(x.name) for x in fixed),
        tuple(i for i, x in enumerate(fixed) if not x.optional),
        tuple(i for i, x in enumerate(fixed) if x.value_dependent),
        len(fixed) < len(rule.inputs),
        {str(a.name): (python_name(str(a.name)), str(a.kind)) for a in rule.attrs},
        tuple(str(a.name) for a in rule.attrs if _is_required(a)),
        tuple(str(a.name) for a in rule.attrs if _is_nonempty(a)),
        sum(not y.optional for y in rule.outputs),
        None if any(y.variadic for y in rule.outputs) else len(rule.outputs),
        tuple(str(y.name) for y in rule.outputs),
    )


def _is_required(attr: Attribute) -> bool:
    return not attr.optional and attr.default is None and attr.repeated is None


def _is_nonempty(attr: Attribute) -> bool:
    return attr.choices is not None and "" not in attr.choices and not _is_required(attr)
