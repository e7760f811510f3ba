"""Calls a rule on torch's values, with a name for each SymInt."""

from __future__ import annotations

import math
from collections.abc import Mapping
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
_MOST_NAMED = 16


def example_of(n: Any) -> Any:
    """The value of a backed size. One that was unbacked until a check has no hint of its own."""
    node = n.node
    if node.hint is None and isinstance(n, torch.SymInt):
        return int(node.expr.xreplace(node.shape_env.backed_var_to_val))
    return node.hint


class NamedCall:
    """`arguments` go by the spec's names, and `sizes` has the SymInt of each name in the result."""

    def __init__(self, rule: Rule, arguments: dict[str, Any], names_values: bool = False) -> None:
        self._rule, self._arguments, self._names_values = rule, arguments, names_values
        #: With `names_values`, the names of the elements of small integer tensors.
        self.elements: set[str] = set()
        self.sizes: dict[str, Any] = {}
        #: The least value that torch allows each name.
        self.lows: dict[str, int] = {}
        #: The names that are dims of tensors, and not only integer arguments.
        self.dims: set[str] = set()
        self._fixed: Mapping[str, int] = {}
        self._first_seen: dict[Any, Any] = {}
        self._read_all()

    def run(self, fixed: Mapping[str, int]) -> Made:
        """The rule's result, with numbers in place of the names in `fixed`."""
        self._fixed = fixed
        return self._rule(self._read_all())

    def _read_all(self) -> dict[str, Any]:
        rule = self._rule
        read = {name: self._read(value) for name, value in self._arguments.items()}
        for x in rule.signature.inputs:
            value = read.get(x.name)
            if self._names_values and x.value_dependent and isinstance(value, rule.runtime.Tensor):
                read[x.name] = self._with_elements(x.name, value)
            if x.is_list or x.variadic or value is None or isinstance(value, rule.runtime.Tensor):
                continue
            parts = ((len(value),), value) if isinstance(value, list) else ((), [value])
            read[x.name] = rule.numbers(*parts)
        return read

    def _with_elements(self, name: str, x: Any) -> Any:
        count = math.prod(x.dims)
        if type(count) is not int or count > _MOST_NAMED or "int" not in x.dtype:
            return x
        names = [f"{name}[{at}]" for at in range(count)]
        self.elements.update(names)
        elements = [self._rule.symbolic.symbol(name, _INT64_MIN) for name in names]
        return self._rule.runtime.Tensor(x.dims, x.dtype, elements)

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
        if isinstance(n, int):
            return n
        # A guard may make torch rewrite a size, and every run must see the same names.
        expr = self._first_seen.setdefault(n.node._expr, n.node.expr)
        if expr.is_number:
            return int(expr)
        name = str(expr)
        if least == 0:
            self.dims.add(name)
        if name not in self.sizes:
            # Torch makes 0 and 1 constants, so most sizes are known not to broadcast.
            low = next((low for low in (2, 1, 0) if statically_known_true(n >= low)), least)
            self.sizes[name], self.lows[name] = n, low
        return self._fixed.get(name, self._rule.symbolic.symbol(name, self.lows[name]))
