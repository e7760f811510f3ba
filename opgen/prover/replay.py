"""Runs a call that the solver has proposed through the op's generated Python."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

from opgen.catalog.definition import Definition
from opgen.ir.rule import Op, Rule
from opgen.prover.calls import Call
from opgen.runtime.errors import ShapeError
from opgen.runtime.results import named_outputs
from opgen.runtime.tensor_type import Tensor


class Replay:
    def __init__(self, op: Op, rule: Rule) -> None:
        self.op, self.rule = op, rule

    @functools.cached_property
    def _version(self) -> Any:
        return Definition.of(self.op).versions[self.op.rules.index(self.rule)]

    @functools.cached_property
    def _described(self) -> Any:
        # This brings hypothesis, which a proof that finds nothing can do without.
        from opgen.catalog.described import describe

        return describe(self.op).versions[self.op.rules.index(self.rule)]

    def outputs(self, call: Call) -> dict[str, Any] | ShapeError:
        try:
            made = self._version.infer(*call.inputs, **call.attrs)
        except ShapeError as error:
            return error
        return named_outputs(self.rule.signature, made)

    def exported(self, call: Call) -> Any:
        try:
            return self._version.export(*call.inputs, **call.attrs)
        except ShapeError as error:
            return error

    def breaks(self, index: int, call: Call) -> bool:
        """Whether the call is valid, and the `ensure` at this position does not hold."""
        from opgen.testing.tracing import decide

        op = self._described
        if isinstance(self.outputs(call), ShapeError):
            return False
        return decide(op, op.ensure[index].holds, call.inputs, call.attrs) is False

    def example(self, call: Call) -> str:
        """The call as a line for `examples`."""
        from opgen.testing.call import Call as Example

        return Example(self._described, call.inputs, call.attrs).as_example()

    def reason(self, error: ShapeError) -> str:
        return str(error).partition("\n")[0].removeprefix(f"{self.op.full_name}: ")


def shown(outputs: dict[str, Any], details: bool = False) -> str:
    def one(y: Any) -> str:
        if isinstance(y, list):
            return f"[{', '.join(map(one, y))}]"
        if y is ...:
            return "..."
        if None in (y.shape or ()):
            return f"{y!r} within {y.bounds}"
        return repr(y) if details else str(y.shape)

    return ", ".join(f"{name} = {one(y)}" for name, y in outputs.items()) or "no outputs"


def plainest(calls: list[Call], shows: Callable[[list[Call]], bool]) -> list[Call]:
    """The calls without their dtypes and values, as far as they still show what they did."""
    for simpler in (_without_value, _without_dtype):
        tensors = [x for x in _tensors(calls[0].inputs) if not x.is_number]
        # All at once first, as tensors of one type variable tell each other's dtype.
        for chosen in (tensors, *([x] for x in tensors)):
            other = [Call(_swapped(it.inputs, chosen, simpler), it.attrs) for it in calls]
            calls = other if shows(other) else calls
    return calls


def without_values(call: Call) -> Call:
    return Call(_swapped(call.inputs, [*_tensors(call.inputs)], _without_value), call.attrs)


def _without_value(x: Tensor) -> Tensor:
    return Tensor(x.shape, x.dtype)


def _without_dtype(x: Tensor) -> Tensor:
    return Tensor(x.shape, None, x.value)


def _tensors(items: list[Any]) -> Iterator[Tensor]:
    for item in filter(None, items):
        yield from _tensors(item) if isinstance(item, list) else [item]


def _swapped(item: Any, old: list[Tensor], simpler: Callable[[Tensor], Tensor]) -> Any:
    if isinstance(item, list):
        return [_swapped(it, old, simpler) for it in item]
    return simpler(item) if item in old and not item.is_number else item
