# Copied here by opgen, as support for the generated tests. Do not edit.
"""What must hold if the spec is right. A property of a call raises Disagreement or NoVerdict."""

from __future__ import annotations

import itertools
import re

import pytest

from .agreement import differences, excused, is_of_use, known_dtype
from .breaking import rule_broken
from .call import Call, by_name
from .draft import parts
from .drawing import why_invalid
from .examples import Example, problems
from .exploring import DRAWS_FOR_A_VERDICT, explored
from .kernel import Answer, Result, ask_kernel, has_foreign_dtype
from .model import Claim, Op
from .report import NoVerdict, Report, failure, raise_all
from .runtime import BITS, FormulaError, Tensor
from .strategies import valid_draws
from .survey import survey_of
from .tracing import Verdict, decide, tracer_of

# What differs between two messages of a kernel that have the same cause.
_PARTICULARS = re.compile(rf"[(\[{{].*[)\]}}]|\b({'|'.join(BITS)})\b|-?\d[\d.]*")


def assert_example(op: Op, example: Example) -> None:
    for message, help, _ in problems(op.name, op.infer, op.export, example):
        pytest.fail(f"{op.place(example.line)}: {message}\n{help or ''}", pytrace=False)


def assert_ensure_holds(call: Call) -> None:
    op = call.op
    broken = [c for c in op.ensure if decide(op, c.holds, call.inputs, call.attrs) is False]
    outputs = call.named(call.infer()) if broken else None
    raise_all(
        [
            failure(call, c.text, f"`{c.text}` does not hold", c.line, outputs=outputs)
            for c in broken
        ]
    )


def assert_kernel_agrees(call: Call) -> None:
    op, kernel = call.op, call.op.kernel
    assert kernel
    if excused(kernel.wrong, call):
        raise NoVerdict(f"the spec lists the call among those that {kernel.name} gets `wrong`")
    outputs = call.infer()
    given = ask_kernel(call, outputs)
    answers = [
        answer
        for answer in given
        if not isinstance(answer, str)
        or (_sees_all_values(call) and not excused(kernel.wrong, call, answer))
    ]
    if not answers:
        raise NoVerdict(f"{kernel.name} refuses the call, as the spec allows: {given[0]}")
    if not all(any(differences(call, outputs, answer)) for answer in answers):
        return
    answer = next((each for each in answers if not isinstance(each, str)), None)
    if answer is None:
        reasons = " | ".join(map(str, answers))
        what = f"the spec accepts this call, but {kernel.name} refuses it: {reasons}"
        raise failure(call, _PARTICULARS.sub("", reasons), what, error="...")
    actual = call.named([Tensor(y.shape, known_dtype(y)) for y in answer])
    # Each case has formulas of its own, and so mistakes of its own.
    cases = [case.line for case in op.cases if decide(op, case.holds, call.inputs, call.attrs)]
    found = differences(call, outputs, answer)
    raise_all([failure(call, (part, *cases), what, outputs=actual) for part, what in found])


def assert_kernel_refuses(call: Call) -> None:
    kernel = call.op.kernel
    assert kernel
    message = call.refusal()
    if message is None:
        raise NoVerdict("the spec accepts every call that is close to a valid one")
    if has_foreign_dtype(call) or re.search(r"\bdtype\b| must be one of ", message):
        raise NoVerdict("the spec refuses only dtypes and `choices`, which are its own to decide")
    verdict = tracer_of(call.op).run(call.draft)
    check = verdict.check
    if re.search(r"\ba (sequence|shape) has at most\b", message):
        raise NoVerdict("the call is past a limit of opgen's, which the kernel need not have")
    if excused(kernel.lenient, call, f"{message}\n{check.rule if check else ''}"):
        raise NoVerdict(f"the spec says that {kernel.name} is `lenient` about the call")
    if _is_empty_by_the_way(call, verdict):
        raise NoVerdict("a kernel may overlook a fault in a tensor that has no elements")
    answers = ask_kernel(call, None)
    if all(_accepts(call, answer) for answer in answers):
        results = [Tensor(y.shape, known_dtype(y)) for y in answers[0] if isinstance(y, Result)]
        what = f"the spec refuses this call ({message}), but {kernel.name} accepts it"
        outputs = call.named(results)
        raise failure(call, rule_broken(verdict), what, check and check.line, outputs=outputs)


def assert_draws_reach_everything(op: Op) -> None:
    __tracebackhide__ = True
    survey = survey_of(op)
    faults = []
    if 2 * survey.valid_draws < survey.draws:
        counts = f"{survey.valid_draws} of {survey.draws}"
        why = f"a typical one is refused with: {why_invalid(op)}"
        faults.append(f"{op.place()}: {op!r}: only {counts} draws are valid; {why}")
    for goal in survey.unreached if survey.valid_draws else ():
        what = f"the case `{goal.text}`" if isinstance(goal, Claim) else f"the check `{goal.rule}`"
        faults.append(f"{op.place(goal.line)}: {op!r}: no draw reaches {what}")
    if faults:
        advice = "If valid calls exist there, name their rare values under `sample`."
        pytest.fail("\n".join([*faults, advice]), pytrace=False)


def assert_holds_at_boundaries(op: Op) -> None:
    """Tries calls that reach each case and that break each check, as random draws may not."""
    __tracebackhide__ = True
    calls, report = explored(op), Report()
    valid = [call for call in calls if call.refusal() is None]
    if op.kernel and is_of_use(op.kernel) and valid:
        report.judge_all(assert_kernel_agrees, valid)
        more = filter(None, itertools.islice(valid_draws(op), DRAWS_FOR_A_VERDICT))
        while not (report.judged or report.found) and (call := next(more, None)):
            report.judge_all(assert_kernel_agrees, [call])
        if not (report.judged or report.found):
            report.found["no verdict"] = (
                f"{op.place()}: {op!r}: The reference kernel ran none of the valid calls. "
                f"Its last error was: {list(report.reasons)[-1]}\n"
                "Name calls that it can run under `sample`, or state `reference: none`."
            )
        report.judge_all(assert_kernel_refuses, (call for call in calls if call not in valid))
    report.judge_all(assert_ensure_holds, valid if op.ensure else ())
    report.close()


def assert_errors_are_explicit(op: Op) -> None:
    __tracebackhide__ = True
    report = Report()
    report.judge_all(assert_error_is_explicit, explored(op))
    report.close()


def assert_error_is_explicit(call: Call) -> None:
    verdict = tracer_of(call.op).run(call.draft)
    if isinstance(verdict.error, FormulaError | ZeroDivisionError | IndexError):
        what = f"no rule refuses this call before a formula fails on it: {call.refusal()}"
        advice = "Add a bound or a `require` that says why."
        raise failure(call, rule_broken(verdict), f"{what}. {advice}", error="...")


def _accepts(call: Call, answer: Answer) -> bool:
    """A kernel that makes another number of outputs has not done what the call asks."""
    if isinstance(answer, str):
        return False
    count = call.attrs.get("output_count", len(answer))
    return len(answer) == count or (len(answer) > count and call.op.signature.outputs[-1].optional)


def _is_empty_by_the_way(call: Call, verdict: Verdict) -> bool:
    """Whether the call has dims of 0, and would break the same rule with 1 in their place."""
    shapes = {part: call.draft[part] for part in parts(call.op, call.draft, "shape")}
    filled = {part: tuple(d or 1 for d in dims) for part, dims in shapes.items() if 0 in dims}
    other = tracer_of(call.op).run({**call.draft, **filled}) if filled else None
    return (
        other is not None and other.error is not None and rule_broken(other) == rule_broken(verdict)
    )


def _sees_all_values(call: Call) -> bool:
    """False if the rule could not check elements that it reads: too many, or of an odd dtype."""
    named = by_name(call.op.inputs, call.inputs)
    for input in call.op.inputs:
        tensors = (
            named.get(input.name, [])
            if input.name in (*call.op.drawn_values, *call.op.passed_values)
            else []
        )
        for x in tensors if isinstance(tensors, list) else [tensors]:
            if x is not None and 0 not in x.dims and x.elements is None:
                return False
    return True
