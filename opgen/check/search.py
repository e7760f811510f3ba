"""Searches for calls that pass a spec's checks, and then trip over one of its formulas."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from opgen.check.blame import formula_at
from opgen.diagnostics import Diagnostic, Span
from opgen.emit.tests.loading import load_versions
from opgen.emit.tests.reference import kernel_of
from opgen.emit.tests.sample import hints_of
from opgen.emit.tests.support import model
from opgen.emit.tests.support.breaking import changes
from opgen.emit.tests.support.call import Call
from opgen.emit.tests.support.dice import Dice, seeded_tape
from opgen.emit.tests.support.draft import Draft
from opgen.emit.tests.support.drawing import Search, draw_valid
from opgen.emit.tests.support.shrinking import smallest
from opgen.emit.tests.support.tracing import Verdict, decide, tracer_of
from opgen.rule import formula as f
from opgen.rule.model import Op, Rule
from opgen.rule.steps import Assign, all_steps, formulas
from opgen.rule.types import TENSOR

_DRAWS = 16
_DRAWS_TO_CHANGE = 5
_CHANGES = 40
_MOST_FAILED_DRAWS = 3


class _Fault(NamedTuple):
    span: Span
    what: str
    # The rule's own words, which hold the numbers of one call.
    detail: str = ""


def search_faults(op: Op) -> list[Diagnostic]:
    """A warning for each formula that can fail so, with the smallest call that was found."""
    for rule in op.rules:
        hints_of(rule)
        kernel_of(op, rule)
    if not any(map(_can_trip, op.rules)):
        return []
    versions = zip(op.rules, load_versions(op), strict=True)
    return [d for rule, version in versions if _can_trip(rule) for d in _search(rule, version)]


def _can_trip(rule: Rule) -> bool:
    """False where no formula divides, indexes, subtracts, or takes a dim from a signed number."""
    exprs = [y.shape for y in rule.outputs] + [function.body for function in rule.functions]
    for step in all_steps(rule.steps):
        if not (isinstance(step, Assign) and isinstance(step.value, f.Elements)):
            exprs += formulas(step)
    return bool(rule.spec.ensure) or any(_is_risky(p) for expr in exprs for p in f.walk(expr))


def _is_risky(part: f.Expr) -> bool:
    match part:
        case f.Binary(op="-" | "/" | "//" | "%") | f.Unary(op="-"):
            return True
        case f.Const(value=int(number) | float(number)):
            return number < 0
        case f.Param(type=type_):
            return TENSOR not in (type_, type_.item) and (type_.item or type_).kind != "str"
        case f.Call(function=name):
            return (
                name in ("item", "at", "ceil_div", "trunc_div")
                or name.endswith("s_of")
                or name == "value_of"
            )
    return False


def _slip(verdict: Verdict) -> str | None:
    """What went wrong, if a formula failed where no check or built-in meant to refuse."""
    if verdict.error is None or verdict.check is not None:
        return None
    if isinstance(verdict.error, ZeroDivisionError):
        return "divides by zero"
    if verdict.message.endswith("with a negative dim"):
        return "gives a negative dim"
    trace, functions = verdict.error.__traceback__, set()
    while trace:
        functions.add(trace.tb_frame.f_code.co_name)
        trace = trace.tb_next
    is_index = isinstance(verdict.error, IndexError) or not functions.isdisjoint({"item", "at"})
    return "indexes out of range" if is_index else None


class _TolerantSearch(Search):
    """Takes a call on which a formula slips as it would a valid one."""

    def judge(self, draft: Draft) -> Verdict:
        verdict = super().judge(draft)
        return Verdict(None, verdict.reached) if _slip(verdict) else verdict


def _drafts(op: model.Op) -> Iterator[Draft]:
    failed = 0
    for seed in range(_DRAWS + 2 * len(op.cases)):
        dice = Dice(seeded_tape(seed))
        # The first ones keep to valid calls, from which one change may then lead to a slip.
        is_changed = seed < _DRAWS_TO_CHANGE + len(op.cases)
        draft = (is_changed and draw_valid(op, dice)) or draw_valid(op, dice, _TolerantSearch)
        if not draft:
            failed += 1
            if failed > _MOST_FAILED_DRAWS:
                return
            continue
        yield draft
        if is_changed:
            yield from (other for _, other in itertools.islice(changes(op, draft, dice), _CHANGES))


def _search(rule: Rule, op: model.Op) -> Iterator[Diagnostic]:
    def faults(call: Call) -> Iterator[_Fault]:
        verdict = tracer_of(op).run(call.draft)
        if verdict.error is None:
            for text, claim in zip(rule.spec.ensure, op.ensure, strict=True):
                if decide(op, claim.holds, call.inputs, call.attrs) is False:
                    outputs = ", ".join(str(y.shape) for y in call.infer())
                    yield _Fault(text.span, "this promise does not hold", f"it gives {outputs}")
        elif what := _slip(verdict):
            span = formula_at(rule, call, verdict.error)
            detail = (
                "" if isinstance(verdict.error, ZeroDivisionError | IndexError) else verdict.message
            )
            yield _Fault(span, f"this formula {what}", detail)

    found: dict[tuple[Span, str], list[Call]] = {}
    for draft in _drafts(op):
        call = Call.of(op, draft)
        for fault in faults(call):
            found.setdefault(fault[:2], []).append(call)
    for key, calls in found.items():

        def shows(call: Call, key: tuple[Span, str] = key) -> bool:
            return any(fault[:2] == key for fault in faults(call))

        starts = sorted(calls, key=_size)[:3]
        call = min((smallest(start, shows) for start in starts), key=_size)
        span, what, detail = next(fault for fault in faults(call) if fault[:2] == key)
        advice = (
            "mend the rule or the promise" if "promise" in what else "refuse it with a `require`"
        )
        yield Diagnostic(
            span,
            f"{what} for a call that passes the checks{f': {detail}' if detail else ''}",
            f"{advice}; the smallest such call is {call.as_example()}",
            "warning",
        )


def _size(call: Call) -> tuple[int, int]:
    return len(call.as_example()), sum(sum(x.dims) for x in call.inputs if x is not None)
