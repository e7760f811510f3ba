# Copied here by opgen, as support for the generated tests. Do not edit.
"""Draws calls until every case and check has been reached, and keeps a witness of each."""

from __future__ import annotations

import functools
import itertools
import re
from dataclasses import dataclass, field
from typing import Any

from .breaking import draw_breaking, isolated, refusals, rule_broken
from .call import Call
from .choices import Choices, choices, in_turn, sample
from .draft import content
from .families import shared
from .model import Check, Claim, Op
from .runtime import flat
from .strategies import QUICK, refused_near, valid_draws
from .tracing import decide, tracer_of

_DRAWS_TO_CHANGE = 10
_MOST_DRAWS = 600
_MOST_FAILED_DRAWS = 60
_WITNESSES_OF_AN_EDGE = 2
_DRAWS_TO_BREAK = 8


@dataclass
class Survey:
    draws: int = 0
    valid_draws: int = 0
    unreached: list[Claim | Check] = field(default_factory=list)
    # Valid calls that between them reach every case and check.
    accepted: list[Call] = field(default_factory=list)
    # For each way in which a change has broken a rule, a few calls that break it so.
    refused: dict[Any, list[Call]] = field(default_factory=dict)
    # The checks that one of those calls breaks while it passes all the others.
    broken_alone: set[Check] = field(default_factory=set)


@shared
def survey_of(op: Op) -> Survey:
    tracer = tracer_of(op)
    # An op that this one calls has its own tests, and checks that no call from here may reach.
    checks = [it for it in dict.fromkeys(tracer.checks) if not re.match(r"\w+\.\w+: ", it.rule)]
    survey = Survey(unreached=[*op.cases, *checks])
    draws, turns = valid_draws(op), in_turn()
    while survey.draws < QUICK or (survey.unreached and survey.draws < _MOST_DRAWS):
        if survey.draws - survey.valid_draws > _MOST_FAILED_DRAWS:
            break
        survey.draws += 1
        if (call := next(draws)) is None:
            continue
        survey.valid_draws += 1
        reached = {*tracer.run(call.draft).reached}
        cases = {case for case in op.cases if decide(op, case.holds, call.inputs, call.attrs)}
        is_new = not {*survey.unreached}.isdisjoint(reached | cases)
        if is_new or survey.draws <= QUICK:
            survey.accepted.append(call)
        if (
            is_new
            or survey.draws <= _DRAWS_TO_CHANGE
            or (survey.unreached and survey.draws % 8 == 0)
        ):
            reached |= _break(survey, call, turns)
        survey.unreached = [goal for goal in survey.unreached if goal not in reached | cases]
    # A check that no change broke alone gets draws of its own. A pattern cannot be waived.
    for check in checks if survey.accepted else ():
        if check not in survey.broken_alone and not re.match(r"\w+: ", check.rule):
            breaking = choices().map(functools.partial(draw_breaking, op, check))
            drafts = sample(breaking, _DRAWS_TO_BREAK)
            calls = (Call.of(op, draft) for draft in drafts if draft)
            survey.refused[check,] = list(itertools.islice(calls, _WITNESSES_OF_AN_EDGE))
    return survey


def _break(survey: Survey, valid: Call, choose: Choices) -> set[Check]:
    reached: set[Check] = set()
    seen = set()
    # A kernel has little to say of empty tensors, so they would waste a witness's place.
    is_telling = all(0 not in x.dims for x in flat(valid.inputs))
    for slot, draft, verdict in refusals(valid.op, valid.draft, choose, 60):
        reached.update(verdict.reached)
        # One check may have several edges, as `1 <= size <= L` has.
        new = content(draft, slot)
        is_lower = isinstance(new, int | float) and new < (content(valid.draft, slot) or 0)
        edge = rule_broken(verdict), slot.part[:2], is_lower, repr(new) == "-1"
        witnesses = survey.refused.setdefault(edge, [])
        if edge not in seen and len(witnesses) < (_WITNESSES_OF_AN_EDGE if is_telling else 1):
            seen.add(edge)
            alone = isolated(valid.op, slot, draft, verdict, choose)
            if verdict.check and tracer_of(valid.op).run(alone, verdict.check).error is None:
                survey.broken_alone.add(verdict.check)
            witnesses.append(refused_near(valid, Call.of(valid.op, alone)))
    return reached
