"""From dice to a call. Properties see the same tapes, so the calls of recent ones are kept."""

from __future__ import annotations

import functools
import itertools

from .breaking import changes, draw_nearly_valid, numeric_extremes
from .call import Call
from .dice import Dice
from .drawing import draw_valid
from .model import Op
from .tracing import tracer_of

_KEPT = 4096


def valid_from(op: Op, dice: Dice) -> Call | None:
    draft = draw_valid(op, dice)
    return None if draft is None else Call.of(op, draft)


def nearly_valid_from(valid: Call, dice: Dice) -> Call | None:
    draft = draw_nearly_valid(valid.op, valid.draft, dice)
    return None if draft is None else refused_near(valid, Call.of(valid.op, draft))


def any_from(valid: Call, dice: Dice) -> Call:
    op, draft = valid.op, valid.draft
    for _ in range(dice.pick((0, 1, 1, 2, 3))):
        if near := list(itertools.islice(changes(op, draft, dice), 7)):
            draft = dice.pick(near)[1]
    if dice.chance(0.4):
        draft = numeric_extremes(op, draft, dice)
    return Call.of(op, draft)


def refused_near(valid: Call, refused: Call) -> Call:
    try:
        own = tracer_of(valid.op).output_count(refused.draft)
        refused.usual_outputs = own or len(valid.infer())
    except Exception:
        refused.usual_outputs = None
    return refused


@functools.lru_cache(maxsize=_KEPT)
def valid_call(op: Op, tape: bytes) -> Call | None:
    return valid_from(op, Dice(tape))


@functools.lru_cache(maxsize=_KEPT)
def nearly_valid_call(op: Op, tape: bytes) -> Call | None:
    valid = valid_call(op, tape)
    # The drawer reads the tape from the front, so the far end is mostly unused.
    return valid and nearly_valid_from(valid, Dice(tape[::-1]))


@functools.lru_cache(maxsize=_KEPT)
def any_call(op: Op, tape: bytes) -> Call | None:
    valid = valid_call(op, tape)
    return valid and any_from(valid, Dice(tape[::-1]))
