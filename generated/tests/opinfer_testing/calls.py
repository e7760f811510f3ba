# Copied here by opgen, as support for the generated tests. Do not edit.
"""From a tape of bytes to a call. Properties see the same tapes, so recent calls are kept."""

from __future__ import annotations

import functools
import itertools

from .breaking import changes, draw_nearly_valid, numeric_extremes
from .call import Call
from .dice import Dice
from .drawing import draw_valid
from .model import Op

_KEPT = 4096


@functools.lru_cache(maxsize=_KEPT)
def valid_call(op: Op, tape: bytes) -> Call | None:
    draft = draw_valid(op, Dice(tape))
    return None if draft is None else Call.of(op, draft)


@functools.lru_cache(maxsize=_KEPT)
def nearly_valid_call(op: Op, tape: bytes) -> Call | None:
    valid = valid_call(op, tape)
    # The drawer reads the tape from the front, so the far end is mostly unused.
    draft = None if valid is None else draw_nearly_valid(op, valid.draft, Dice(tape[::-1]))
    return None if valid is None or draft is None else refused_near(valid, Call.of(op, draft))


def refused_near(valid: Call, refused: Call) -> Call:
    try:
        refused.usual_outputs = len(valid.infer())
    except Exception:
        refused.usual_outputs = None
    return refused


@functools.lru_cache(maxsize=_KEPT)
def any_call(op: Op, tape: bytes) -> Call | None:
    valid = valid_call(op, tape)
    if valid is None:
        return None
    dice, draft = Dice(tape[::-1]), valid.draft
    for _ in range(dice.pick((0, 1, 1, 2, 3))):
        if near := list(itertools.islice(changes(op, draft, dice), 7)):
            draft = dice.pick(near)[1]
    if dice.chance(0.4):
        draft = numeric_extremes(op, draft, dice)
    return Call.of(op, draft)
