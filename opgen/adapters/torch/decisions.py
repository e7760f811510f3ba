"""Decides the formulas on which a rank, a count or a dtype turns, during one run of a rule."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

import torch
from torch.fx.experimental.symbolic_shapes import statically_known_true

from ..rule import Rule
from .replay import NeedsData, Replay


class Decisions:
    """`at_example` computes with the examples of the backed sizes, and `replay` with the SymInts.

    Only the formulas whose texts are in `only` are decided, or all if that is None.
    """

    def __init__(
        self, rule: Rule, at_example: Replay, replay: Replay, only: Container[str] | None
    ) -> None:
        self._rule, self._at_example, self._replay, self._only = rule, at_example, replay, only
        #: Each formula that was decided, with its value. The result holds only where they do.
        self.made: dict[str, tuple[Any, Any]] = {}
        #: The formulas that torch could not decide.
        self.open: list[str] = []
        #: How many checks the run could not make.
        self.unchecked = 0
        # The dim that stands for each choice between dims of which one depends on data.
        self._merged: dict[tuple[Any, ...], tuple[Any, ...]] = {}

    def value(self, formula: Any) -> Any:
        text, symbolic = str(formula), self._rule.symbolic
        if self._only is not None and text not in self._only:
            return formula
        try:
            value = self._at_example(formula)
            if not isinstance(value, int):
                value = _known(self._replay(formula))
            elif symbolic.name_of(formula) in self._replay.sizes:
                # That is to fix the size, which is the last resort.
                return formula
        except NeedsData:
            self.open.append(text)
            return formula
        self.made[text] = formula, value
        return value

    def side(self, test: Any, then: Any, otherwise: Any) -> Any:
        runtime = self._rule.runtime
        if isinstance(verdict := self.value(test), bool):
            return then if verdict else otherwise
        bounds = [self._bounds(dim) for dim in (then, otherwise)]
        if None in bounds:
            return runtime.UNKNOWN
        key = str(test), *(id(x) if self._rule.is_unknown(x) else str(x) for x in (then, otherwise))
        if key not in self._merged:
            low, high = (
                None if a is None or b is None else runtime.select(test, a, b)
                for a, b in zip(*bounds, strict=True)
            )
            # The sides are kept, so that nothing else gets their ids.
            self._merged[key] = runtime.unknown_dim(low, high), then, otherwise
        return self._merged[key][0]

    def pass_over(self) -> None:
        self.unchecked += 1

    def _bounds(self, dim: Any) -> Any:
        if type(dim) is type(self._rule.runtime.UNKNOWN):
            return None if dim is self._rule.runtime.UNKNOWN else (dim.low, dim.high)
        is_dim = type(dim) in (int, self._rule.symbolic.Dim) and (dim >= 0) is True
        return (dim, dim) if is_dim else None

    def is_merged(self, dim: Any) -> bool:
        return any(dim is it[0] for it in self._merged.values())


def _known(value: Any) -> Any:
    """What torch knows of a formula of unbacked sizes, as from the caller's `torch._check`."""
    if isinstance(value, int):
        return value
    if isinstance(value, torch.SymBool):
        for verdict, test in (True, value), (False, torch.sym_not(value)):
            if statically_known_true(test):
                return verdict
    else:
        bounds = value.node.shape_env.bound_sympy(value.node.expr)
        if bounds.is_singleton():
            return int(bounds.lower)
    raise NeedsData
