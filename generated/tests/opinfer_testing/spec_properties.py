# Copied here by opgen, as support for the generated tests. Do not edit.
"""What must hold if the spec is right. Each function raises AssertionError where it does not."""

from __future__ import annotations

import re

import pytest

from .agreement import difference, excused, is_of_use, known_dtype
from .breaking import rule_broken
from .call import Call, by_name, failure
from .calls import valid_call
from .dice import seeded_tape
from .draft import parts
from .drawing import why_invalid
from .exploring import explored
from .kernel import Answer, Result, ask_kernel, has_foreign_dtype
from .model import Claim, Op
from .runtime import FormulaError, Tensor
from .shrinking import shrinks
from .survey import survey_of
from .tracing import Verdict, decide, tracer_of

_DRAWS_FOR_A_VERDICT = 300


@shrinks
def assert_ensure_holds(call: Call) -> None:
    for claim in call.op.ensure:
        if decide(call.op, claim.holds, call.inputs, call.attrs) is False:
            outputs = by_name(call.op.signature.outputs, call.infer())
            raise failure(call, f"`{claim.text}` does not hold", claim.line, outputs=outputs)


@shrinks
def assert_kernel_agrees(call: Call) -> bool:
    """Returns whether the kernel had a say."""
    kernel = call.op.kernel
    assert kernel
    if excused(kernel.wrong, call):
        return False
    outputs = call.infer()
    answers = ask_kernel(call, outputs)
    answers = [
        answer
        for answer in answers
        if not isinstance(answer, str)
        or (_sees_all_values(call) and not excused(kernel.wrong, call, answer))
    ]
    differences = [difference(call, outputs, answer) for answer in answers]
    if not answers or None in differences:
        return bool(answers)
    answer = next((each for each in answers if not isinstance(each, str)), None)
    if answer is None:
        reasons = " | ".join(map(str, answers))
        what = f"the spec accepts this call, but {kernel.name} refuses it: {reasons}"
        raise failure(call, what, error="...")
    actual = by_name(call.op.signature.outputs, [Tensor(y.shape, known_dtype(y)) for y in answer])
    raise failure(call, str(differences[answers.index(answer)]), outputs=actual)


@shrinks
def assert_kernel_refuses(call: Call) -> None:
    kernel = call.op.kernel
    assert kernel
    message = call.refusal()
    if message is None:
        return
    # Which dtypes an op admits is the spec's to decide, whatever else its kernel can do.
    if has_foreign_dtype(call) or re.search(r"\bdtype\b| must be one of ", message):
        return
    verdict = tracer_of(call.op).run(call.draft)
    check = verdict.check
    if excused(kernel.lenient, call, f"{message}\n{check.rule if check else ''}"):
        return
    # A kernel may well overlook a fault in a tensor that has no elements.
    if _is_empty_by_the_way(call, verdict):
        return
    answers = ask_kernel(call, None)
    if answers and all(_accepts(call, answer) for answer in answers):
        results = [Tensor(y.shape, known_dtype(y)) for y in answers[0] if isinstance(y, Result)]
        what = f"the spec refuses this call ({message}), but {kernel.name} accepts it"
        outputs = by_name(call.op.signature.outputs, results)
        raise failure(call, what, check.line if check else None, outputs=outputs)


def assert_draws_reach_everything(op: Op) -> None:
    __tracebackhide__ = True
    survey = survey_of(op)
    problems = []
    if 2 * survey.valid_draws < survey.draws:
        counts = f"{survey.valid_draws} of {survey.draws}"
        why = f"a typical one is refused with: {why_invalid(op)}"
        problems.append(f"{op.place()}: {op!r}: only {counts} draws are valid; {why}")
    for goal in survey.unreached if survey.valid_draws else ():
        what = f"the case `{goal.text}`" if isinstance(goal, Claim) else f"the check `{goal.rule}`"
        problems.append(f"{op.place(goal.line)}: {op!r}: no draw reaches {what}")
    if problems:
        advice = "If valid calls exist there, name their rare values under `sample`."
        pytest.fail("\n".join([*problems, advice]), pytrace=False)


def assert_holds_at_boundaries(op: Op) -> None:
    """Tries calls that reach each case and that break each check, as random draws may not."""
    __tracebackhide__ = True
    kernel = op.kernel if is_of_use(op.kernel) else None
    judged = []
    for call in explored(op):
        if call.refusal() is None:
            assert_ensure_holds(call)
            judged += [assert_kernel_agrees(call)] if kernel else []
        elif kernel:
            assert_kernel_refuses(call)
    if kernel is None:
        return
    more = (valid_call(op, seeded_tape(seed)) for seed in range(_DRAWS_FOR_A_VERDICT))
    if judged and not any(judged) and not any(c and assert_kernel_agrees(c) for c in more):
        pytest.fail(
            f"{op.place()}: {op!r}: {kernel.name} has had no say on any valid call. "
            "Steer the draws with `sample`, or state `reference: none`.",
            pytrace=False,
        )


def assert_errors_are_explicit(op: Op) -> None:
    __tracebackhide__ = True
    for call in explored(op):
        assert_error_is_explicit(call)


@shrinks
def assert_error_is_explicit(call: Call) -> None:
    error = tracer_of(call.op).run(call.draft).error
    if isinstance(error, FormulaError | ZeroDivisionError | IndexError):
        what = f"no rule refuses this call before a formula fails on it: {call.refusal()}"
        raise failure(call, f"{what}. Add a bound or a `require` that says why.", error="...")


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
            if 0 not in x.dims and x.elements is None:
                return False
    return True
