"""Hypothesis strategies for the calls of an op."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from hypothesis import Phase, reject, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from .call import Call
from .calls import any_call, any_from, nearly_valid_call, nearly_valid_from, valid_call, valid_from
from .dice import Dice, seeded_tape
from .draft import Draft, Part
from .model import Op
from .tracing import tracer_of

T = TypeVar("T")

_TRIES = 60
_ODDS = 20


class _DrawnDice(Dice):
    """Leaves each choice to hypothesis, which can then undo them one by one."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw
        seed = draw(st.integers(0, 255))
        self.spare = random.Random(seed)
        # Once the seed has shrunk, a choice that the rule refuses gives way to the next simplest.
        self._is_orderly = seed == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[self._draw(st.integers(0, len(options) - 1))]

    def chance(self, probability: float) -> bool:
        return self._draw(st.integers(0, _ODDS - 1)) >= _ODDS * (1 - probability)

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return list(options) if self._is_orderly else super().shuffled(options)

    def again(self, attempt: int) -> Dice:
        return self


def _pruned(call: Call, dice: Dice) -> Call:
    """Lets hypothesis leave an optional thing out last, when that upsets no later choice."""
    op = call.op
    omissions: Draft = {Part(x.name, "count"): 0 for x in op.inputs if x.optional}
    omissions |= {Part(attr.name, "attr"): None for attr in op.attrs if not attr.required}
    for part, nothing in omissions.items():
        if not dice.chance(0.95):
            draft = {**call.draft, part: nothing}
            call = Call.of(op, draft) if tracer_of(op).run(draft).error is None else call
    return call


def _calls(
    op: Op,
    of_tape: Callable[[Op, bytes], Call | None],
    of_valid: Callable[[Call, Dice], Call | None],
) -> st.SearchStrategy[Call]:
    @st.composite
    def calls(draw: st.DrawFn) -> Call:
        active = settings()
        if Phase.shrink in active.phases:
            valid = valid_from(op, dice := _DrawnDice(draw))
            made = valid and of_valid(_pruned(valid, dice), dice)
        else:
            # With nothing to shrink one draw will do, and tests can share the calls that it gives.
            seeds = active.max_examples if active.derandomize else 2**64
            made = of_tape(op, seeded_tape(draw(st.integers(0, seeds - 1))))
        if made is None:
            if not any(of_tape(op, seeded_tape(seed)) for seed in range(_TRIES)):
                raise Unsatisfiable(f"{op.place()}: no such call of {op!r} could be drawn")
            reject()
        # The caller may change what it is given; what is kept must not change with it.
        own = Call(op, list(made.inputs), dict(made.attrs), made.draft)
        own.usual_outputs = made.usual_outputs
        return own

    return calls()


def valid_calls(op: Op) -> st.SearchStrategy[Call]:
    """Calls that the rule accepts, with every dim and dtype known."""
    return _calls(op, valid_call, lambda valid, _: valid)


def nearly_valid_calls(op: Op, *, or_valid: bool = False) -> st.SearchStrategy[Call]:
    """Calls that the rule refuses, each a small step from a valid one and breaking one rule.

    With `or_valid`, a valid call stands in where no such step is found, which suits an op that
    refuses little or nothing.
    """
    if or_valid:
        return _calls(
            op,
            lambda op, tape: nearly_valid_call(op, tape) or valid_call(op, tape),
            lambda valid, dice: nearly_valid_from(valid, dice) or valid,
        )
    return _calls(op, nearly_valid_call, nearly_valid_from)


def any_calls(op: Op) -> st.SearchStrategy[Call]:
    """Valid calls, calls that break several rules, and calls with numbers at their limits."""
    return _calls(op, any_call, any_from)
