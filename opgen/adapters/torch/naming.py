"""Calls a rule on torch's values, with a name for each SymInt."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

import torch
from torch.fx.experimental.symbolic_shapes import (
    guard_scalar,
    has_free_unbacked_symbols,
    statically_known_true,
)

from ..rule import Made, Rule
from .dtypes import name_of

_NAMED = (torch.dtype, torch.layout, torch.memory_format, torch.device)
_INT64_MIN = -(2**63)


class NamedCall:
    """`arguments` go by the spec's names, and `sizes` has the SymInt of each name in the result."""

    def __init__(self, rule: Rule, arguments: dict[str, Any]) -> None:
        self._rule, self._arguments = rule, arguments
        self.sizes: dict[str, Any] = {}
        self._formulas: dict[str, Any] = {}
        # The names that a call takes at their example values.
        self._fixed: Collection[str] = ()

    def infer(self) -> Made:
        """Specializes only the sizes without whose values the rule would know less."""
        self._read_all()
        backed = [name for name, n in self.sizes.items() if not has_free_unbacked_symbols(n)]
        # This call comes first, so that a refusal speaks of numbers.
        example = self._run(backed)
        if not backed:
            return example
        allowed = set(self._gaps(example, is_example=True))
        if (made := self._attempt((), allowed)) is not None:
            return made
        made, fixed = example, backed
        for name in backed:
            fewer = [other for other in fixed if other != name]
            if fewer and (freer := self._attempt(fewer, allowed)) is not None:
                made, fixed = freer, fewer
        for name in fixed:
            guard_scalar(self.sizes[name])
        return made

    def _attempt(self, fixed: Collection[str], allowed: set[Any]) -> Made | None:
        try:
            made = self._run(fixed)
        except self._rule.runtime.ShapeError:
            # Such as a count of outputs that is not known.
            return None
        return made if allowed.issuperset(self._gaps(made)) else None

    def _gaps(self, made: Made, is_example: bool = False) -> Iterator[tuple[Any, ...]]:
        """The places of what is unknown. A dim with bounds depends on data, and is no loss."""
        rule = self._rule

        def is_lost(value: Any) -> bool:
            # Torch takes a float only as a number.
            if value is rule.runtime.UNKNOWN or isinstance(value, rule.symbolic.Real):
                return True
            return is_example and rule.is_unknown(value)

        for y in rule.signature.outputs:
            if made.outputs.get(y.name) is ...:
                yield (y.name,)
            for at, x in enumerate(made.tensors(y)):
                parts = {"dims": x.dims, "dtype": x.dtype and ()}
                parts |= {} if y.kind == "tensor" else {"value": x.elements}
                for key, part in parts.items():
                    if not isinstance(part, tuple):
                        yield y.name, at, key
                    else:
                        yield from ((y.name, at, key, i) for i, n in enumerate(part) if is_lost(n))

    def _run(self, fixed: Collection[str]) -> Made:
        self._fixed = fixed
        return self._rule(self._read_all())

    def _read_all(self) -> dict[str, Any]:
        rule = self._rule
        read = {name: self._read(value) for name, value in self._arguments.items()}
        for x in rule.signature.inputs:
            value = read.get(x.name)
            if x.is_list or x.variadic or value is None or isinstance(value, rule.runtime.Tensor):
                continue
            parts = ((len(value),), value) if isinstance(value, list) else ((), [value])
            read[x.name] = rule.numbers(*parts)
        return read

    def _read(self, value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            dims = [self._integer(n, 0) for n in value.shape]
            return self._rule.runtime.Tensor(dims, name_of(value.dtype))
        if isinstance(value, list | tuple):
            return [self._read(item) for item in value]
        if isinstance(value, torch.SymInt):
            return self._integer(value, _INT64_MIN)
        if isinstance(value, torch.SymFloat | torch.SymBool):
            is_unknown = has_free_unbacked_symbols(value)
            return self._rule.runtime.UNKNOWN if is_unknown else guard_scalar(value)
        return name_of(value) if isinstance(value, _NAMED) else value

    def _integer(self, n: Any, least: int) -> Any:
        if isinstance(n, int) or n.node.expr.is_number:
            return int(n)
        name = str(n.node.expr)
        if name not in self.sizes:
            # Torch makes 0 and 1 constants, so most sizes are known not to broadcast.
            low = next((low for low in (2, 1, 0) if statically_known_true(n >= low)), least)
            self.sizes[name], self._formulas[name] = n, self._rule.symbolic.symbol(name, low)
        return int(n.node.hint) if name in self._fixed else self._formulas[name]
