"""Chooses the calls that best tell a spec from one that is nearly the same.

It starts from calls that the kernel runs, so that whatever the kernel refuses one step away is
refused for that step. Between them the starts take every way through the rule that is found.
"""

from __future__ import annotations

import functools
import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from .agreement import backing
from .call import Call
from .calls import refused_near, valid_call
from .dice import Dice, seeded_tape
from .draft import Draft, Part, parts
from .model import Op
from .neighbours import Walk
from .survey import survey_of
from .tracing import path_of, tracer_of

_DRAWS = 32
_REDRAWS = 5
_CALLS_FOR_EACH_CHECK = 30
_MOST_CALLS = 500


@functools.lru_cache(maxsize=2)
def explored(op: Op) -> Sequence[Call]:
    """Valid calls and refused ones, with those first that reach each case and break each check."""
    survey = survey_of(op)
    most = min(_CALLS_FOR_EACH_CHECK * (3 + len({*tracer_of(op).checks, *op.cases})), _MOST_CALLS)
    around = itertools.islice(_Exploration(op).calls(), most)
    return [*survey.accepted, *itertools.chain(*survey.refused.values()), *around]


class _Exploration:
    def __init__(self, op: Op) -> None:
        self.op = op
        # For each trait, the most backing that a start with it has had.
        self._best: dict[Any, float] = {}
        self._turns = deque[tuple[Call, Iterator[Draft]]]()
        # A start that the kernel backs only in part must not use up the steps of better ones.
        self._walks = {full: Walk(op, Dice(seeded_tape(0))) for full in (False, True)}

    def calls(self) -> Iterator[Call]:
        drawn = (valid_call(self.op, seeded_tape(seed)) for seed in range(_DRAWS))
        pool = dict.fromkeys(filter(None, (*survey_of(self.op).accepted, *drawn)))
        yield from pool
        for call in sorted(pool, key=backing, reverse=True):
            self._consider(call)
        while self._turns:
            start, steps = turn = self._turns.popleft()
            if (draft := next(steps, None)) is None:
                continue
            self._turns.append(turn)
            call = Call.of(self.op, draft)
            if call.refusal() is None:
                yield call
                self._consider(call)
            else:
                yield refused_near(start, call)

    def _consider(self, call: Call) -> None:
        """Makes the call a start if it has a trait that no start as good has."""
        if not (share := backing(call)):
            return
        path, outline = path_of(call), _outline(call)
        new = {trait for trait in path | outline if self._best.get(trait, 0) < share}
        if new:
            self._best |= dict.fromkeys(new, share)
            self._turns.append((call, self._steps(call.draft, share, bool(new & path))))

    def _steps(self, start: Draft, share: float, is_new_way: bool) -> Iterator[Draft]:
        walk = self._walks[share == 1]
        if is_new_way:
            yield from filter(None, (walk.redrawn(start, n % 2 == 0) for n in range(_REDRAWS)))
            yield from walk.switched(start)
        yield from walk.around(start)


def _outline(call: Call) -> set[Any]:
    """What is passed and what is left out, and which inputs are scalars or vectors."""
    op, draft = call.op, call.draft
    traits: set[Any] = {(part, count) for part, count in draft.items() if part.field == "count"}
    traits |= {(part, min(len(draft[part]), 2)) for part in parts(op, draft, "shape")}
    return traits | {(attr.name, draft.get(Part(attr.name, "attr")) is None) for attr in op.attrs}
