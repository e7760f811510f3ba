"""Searches for calls that pass a spec's checks, and then trip over one of its formulas."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Iterator
from typing import NamedTuple

from hypothesis.configuration import set_hypothesis_home_dir

from opgen import cache
from opgen.catalog.described import describe
from opgen.compiler.reference import kernel_of
from opgen.compiler.sample import hints_of
from opgen.diagnostics import Diagnostic, Span, Text
from opgen.fingerprint import digest, fingerprint
from opgen.ir import formula
from opgen.ir.builtins import Fails
from opgen.ir.passes import lower
from opgen.ir.rule import Op, Rule
from opgen.ir.steps import Assign, all_steps, formulas
from opgen.ir.types import TENSOR
from opgen.runtime.errors import NegativeDim, ShapeError
from opgen.runtime.results import flat
from opgen.testing import model
from opgen.testing.breaking import changes
from opgen.testing.call import Call
from opgen.testing.choices import Choices, choices, in_turn, sample
from opgen.testing.draft import Draft
from opgen.testing.drawing import Search, draw_valid, why_invalid
from opgen.testing.edits import smallest
from opgen.testing.tracing import Verdict, decide, tracer_of

_DRAWS = 16
_DRAWS_TO_CHANGE = 5
_CHANGES = 40
_MOST_FAILED_DRAWS = 3
# Of CPU time for one op. Only formulas with long loops come near it.
_MOST_SECONDS = 2.5


class _Fault(NamedTuple):
    what: str
    # The text of a promise, or the site of the formula that failed.
    where: Text | int
    error: Exception | None = None


def search_faults(op: Op) -> list[Diagnostic]:
    """Each formula that can fail so, with the smallest call found. A broken promise is an error."""
    for rule in op.rules:
        hints_of(rule)
        kernel_of(op, rule)
    # A spec that came out clean stays so until it, its namespace or opgen changes.
    key = digest("search", fingerprint(), op.full_name, op.key, op.span.source.text)
    if not any(map(_is_worth_it, op.rules)) or cache.load(key):
        return []
    # Hypothesis keeps a cache, which does not belong in the folder that is being checked.
    set_hypothesis_home_dir(os.path.join(cache.cache_folder() or os.devnull, "hypothesis"))
    found: dict[tuple[Span, str], Diagnostic] = {}
    versions, sites = describe(op)
    for rule, version in reversed(list(zip(op.rules, versions, strict=True))):
        deadline = time.process_time() + _MOST_SECONDS / len(op.rules)
        for warning in _search(rule, version, sites, deadline) if _is_worth_it(rule) else ():
            found.setdefault((warning.span, warning.message.partition(":")[0]), warning)
    if not found:
        cache.store(key, True)
    return list(found.values())


def _has_valid_example(rule: Rule) -> bool:
    return any(example.error is None for example in rule.spec.examples)


def _is_worth_it(rule: Rule) -> bool:
    return _can_trip(rule) or not _has_valid_example(rule)


def _can_trip(rule: Rule) -> bool:
    """False where no formula divides, indexes, subtracts, or takes a dim from a signed number."""
    program = lower(rule.infer)
    exprs = [*program.results.values()]
    exprs += [function.body for function in formula.functions_in(program.formulas())]
    for step in all_steps(program.steps):
        if not (isinstance(step, Assign) and isinstance(step.value, formula.Elements)):
            exprs += formulas(step)
    return bool(rule.spec.ensure) or any(_is_risky(p) for expr in exprs for p in formula.walk(expr))


def _is_risky(part: formula.Expr) -> bool:
    match part:
        case formula.Binary(op="-" | "/" | "//" | "%") | formula.Unary(op="-"):
            return True
        case formula.Const(value=int(number) | float(number)):
            return number < 0
        case formula.Param(type=type_):
            return TENSOR not in (type_, type_.item) and (type_.item or type_).kind != "str"
        case formula.Call(builtin=builtin):
            return builtin.fails in (Fails.ON_ZERO, Fails.ON_INDEX) or builtin.reads_value
    return False


def _slip(verdict: Verdict) -> str | None:
    """What went wrong, if a formula failed where no check or built-in meant to refuse."""
    if verdict.error is None or verdict.check is not None:
        return None
    if isinstance(verdict.error, ZeroDivisionError):
        return "divides by zero"
    if isinstance(verdict.error, NegativeDim):
        return "gives a negative dim"
    return "indexes out of range" if isinstance(verdict.error, IndexError) else None


class _TolerantSearch(Search):
    """Takes a call on which a formula slips as it would a valid one."""

    def judge(self, draft: Draft) -> Verdict:
        verdict = super().judge(draft)
        return Verdict(None, verdict.reached) if _slip(verdict) else verdict


def _drafts(op: model.Op, deadline: float) -> Iterator[Draft]:
    def drawn(kind: type[Search], count: int) -> list[Draft]:
        def draw(choose: Choices) -> Draft | None:
            return draw_valid(op, choose, kind)

        def is_enough(found: list[Draft | None]) -> bool:
            return found.count(None) > _MOST_FAILED_DRAWS or time.process_time() > deadline

        drafts = sample(choices().map(draw), count + len(op.cases), until=is_enough)
        return [draft for draft in drafts if draft is not None]

    # The first ones keep to valid calls, from which one change may then lead to a slip.
    turns = in_turn()
    for draft in drawn(Search, _DRAWS_TO_CHANGE):
        yield draft
        yield from (other for _, other in itertools.islice(changes(op, draft, turns), _CHANGES))
    yield from drawn(_TolerantSearch, _DRAWS - _DRAWS_TO_CHANGE)


def _faults(rule: Rule, call: Call) -> Iterator[_Fault]:
    op = call.op
    verdict = tracer_of(op).run(call.draft)
    if verdict.error is None:
        for text, claim in zip(rule.spec.ensure, op.ensure, strict=True):
            if decide(op, claim.holds, call.inputs, call.attrs) is False:
                yield _Fault("does not hold", text)
    elif what := _slip(verdict):
        site = op.probe.negative if isinstance(verdict.error, NegativeDim) else op.probe.site
        if site is not None:
            yield _Fault(what, site, verdict.error)


def _search(rule: Rule, op: model.Op, sites: list[Span], deadline: float) -> Iterator[Diagnostic]:
    found: dict[tuple[str, Text | int], list[Call]] = {}
    drawn = False
    for draft in _drafts(op, deadline):
        call, drawn = Call.of(op, draft), True
        for fault in _faults(rule, call):
            found.setdefault(fault[:2], []).append(call)
        if time.process_time() > deadline:
            break
    if not drawn and not _has_valid_example(rule):
        place = next(name for name in rule.spec.op if op.name.endswith(f".{name}")).span
        message = f"no call was found that this op accepts: {why_invalid(op)}"
        help = "if there is one, add it to `examples`, and name its rare values under `sample`"
        yield Diagnostic(place, message, help, "warning")
    for key, calls in found.items():

        def shows(call: Call, key: tuple[str, Text | int] = key) -> bool:
            return any(fault[:2] == key for fault in _faults(rule, call))

        call = min((smallest(start, shows) for start in sorted(calls, key=_size)[:2]), key=_size)
        yield _warning(sites, call, next(f for f in _faults(rule, call) if f[:2] == key))


def _warning(sites: list[Span], call: Call, fault: _Fault) -> Diagnostic:
    example = f"the smallest such call is {call.as_example()}"
    if fault.error is None:
        assert isinstance(fault.where, Text)
        shapes = ", ".join(str(y.shape) for y in call.infer())
        message = f"this promise does not hold for a valid call: it gives {shapes}"
        return Diagnostic(fault.where.span, message, example)
    detail = f": {fault.error}" if isinstance(fault.error, ShapeError) else ""
    assert isinstance(fault.where, int)
    return Diagnostic(
        sites[fault.where],
        f"this formula {fault.what} for a call that passes the checks{detail}",
        f"refuse it with a `require` or a bound; {example}",
        "warning",
    )


def _size(call: Call) -> tuple[int, int]:
    return len(call.as_example()), sum(sum(x.dims) for x in flat(call.inputs))
