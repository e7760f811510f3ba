# Copied here by opgen, as support for the generated tests. Do not edit.
"""Chooses the calls that best tell a spec from one that is nearly the same.

It starts from calls that the kernel runs. Each next call differs from one of those in one place, so
a refusal can only come from that place. The starts take every way through the rule that is found.
"""

from __future__ import annotations

import functools
import itertools
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from .agreement import backing
from .call import Call
from .choices import choices, sample
from .draft import Draft, Part, parts
from .families import shared
from .model import Op
from .neighbours import Walk, redrawn
from .strategies import refused_near, valid_draws
from .survey import survey_of
from .tracing import path_of, tracer_of

DRAWS_FOR_A_VERDICT = 300
_REDRAWS = 5
_CALLS_FOR_EACH_CHECK = 30
_MOST_CALLS = 470
_FURTHER_STARTS, _FURTHER_CALLS = 6, 40
_SHARE_OF_OTHER_OPS = 4


def explored(op: Op) -> list[Call]:
    """Valid calls and refused ones, with those first that reach each case and break each check."""
    survey = survey_of(op)
    around = _walked(op)[:: 1 if op.family in (None, op.name) else _SHARE_OF_OTHER_OPS]
    calls = (*survey.accepted, *itertools.chain(*survey.refused.values()), *around)
    return [call.to(op) for call in calls]


@shared
def _walked(op: Op) -> list[Call]:
    most = min(_CALLS_FOR_EACH_CHECK * (2 + len({*tracer_of(op).checks, *op.cases})), _MOST_CALLS)
    exploration = _Exploration(op)
    near = list(itertools.islice(exploration.calls(), most))
    for steps in (Walk.retyped, Walk.least, Walk.unusual, Walk.far_from):
        near += exploration.further(steps)
    walk = Walk(op)
    return near + [_reached(it, x) for it in survey_of(op).accepted for x in walk.filled(it.draft)]


class _Exploration:
    def __init__(self, op: Op) -> None:
        self.op = op
        # For each trait, the most backing that a start with it has had.
        self._best: dict[Any, float] = {}
        self._turns = deque[tuple[Call, Iterator[Draft]]]()
        self._starts: list[tuple[float, Call]] = []
        # A start that the kernel backs only in part must not use up the steps of better ones.
        self._walks = {full: Walk(op) for full in (False, True)}

    def calls(self) -> Iterator[Call]:
        for call in sorted(survey_of(self.op).accepted, key=backing, reverse=True):
            self._consider(call)
        # A kernel may run few of the valid calls, such as those of one dtype.
        more = filter(None, itertools.islice(valid_draws(self.op), DRAWS_FOR_A_VERDICT))
        while not self._turns and survey_of(self.op).accepted and (extra := next(more, None)):
            self._consider(extra)
        while self._turns:
            start, steps = turn = self._turns.popleft()
            if (draft := next(steps, None)) is None:
                continue
            self._turns.append(turn)
            yield (call := _reached(start, draft))
            if call.refusal() is None:
                self._consider(call)

    def further(self, steps: Callable[[Walk, Draft], Iterator[Draft]]) -> list[Call]:
        """Steps of another kind, from the starts that the kernel backs best."""
        walk = Walk(self.op)
        starts = sorted(self._starts, key=lambda it: -it[0])[:_FURTHER_STARTS]
        calls = (
            _reached(start, draft) for _, start in starts for draft in steps(walk, start.draft)
        )
        return list(itertools.islice(calls, _FURTHER_CALLS))

    def _consider(self, call: Call) -> None:
        """Makes the call a start if it has a trait that no start as good has."""
        if not (share := backing(call)):
            return
        path, outline = path_of(call), _outline(call)
        new = {trait for trait in path | outline if self._best.get(trait, 0) < share}
        if new:
            self._best |= dict.fromkeys(new, share)
            self._starts.append((share, call))
            self._turns.append((call, self._steps(call.draft, share, bool(new & path))))

    def _steps(self, start: Draft, share: float, is_new_way: bool) -> Iterator[Draft]:
        walk = self._walks[share == 1]
        if is_new_way:
            others = choices().map(functools.partial(redrawn, self.op, start))
            yield from filter(None, sample(others, _REDRAWS, run=len(self._best)))
            yield from walk.switched(start)
        yield from walk.around(start)


def _reached(start: Call, draft: Draft) -> Call:
    call = Call.of(start.op, draft)
    return call if call.refusal() is None else refused_near(start, call)


def _outline(call: Call) -> set[Any]:
    """What is passed and what is left out, and which inputs are scalars or vectors."""
    op, draft = call.op, call.draft
    traits: set[Any] = {(part, count) for part, count in draft.items() if part.field == "count"}
    traits |= {(part, min(len(draft[part]), 2)) for part in parts(op, draft, "shape")}
    return traits | {(attr.name, draft.get(Part(attr.name, "attr")) is None) for attr in op.attrs}
