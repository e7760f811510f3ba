# Copied here by opgen, as support for the generated tests. Do not edit.
"""What must hold if the spec is right. Each function raises AssertionError where it does not."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

import pytest

from .breaking import rule_broken
from .call import Call, by_name, failure
from .calls import valid_call
from .dice import seeded_tape
from .draft import parts
from .drawing import why_invalid
from .kernel import Answer, Result, ask_kernel, has_foreign_dtype
from .model import Claim, Deviation, Op
from .runtime import Tensor, Unknown
from .shrinking import shrinks
from .survey import survey_of
from .tracing import Verdict, decide, tracer_of

_DRAWS_FOR_A_VERDICT = 300


@shrinks
def assert_ensure_holds(call: Call) -> None:
    for claim in call.op.ensure:
        if decide(call.op, claim.holds, call.inputs, call.attrs) is False:
            outputs = by_name(call.op.outputs, call.infer())
            raise failure(call, f"`{claim.text}` does not hold", claim.line, outputs=outputs)


@shrinks
def assert_kernel_agrees(call: Call) -> bool:
    """Returns whether the kernel had a say."""
    kernel = call.op.kernel
    assert kernel
    if _excused(kernel.wrong, call):
        return False
    outputs = call.infer()
    answers = ask_kernel(call, outputs)
    answers = [
        answer
        for answer in answers
        if not isinstance(answer, str)
        or (_sees_all_values(call) and not _excused(kernel.wrong, call, answer))
    ]
    differences = [_difference(call, outputs, answer) for answer in answers]
    if not answers or None in differences:
        return bool(answers)
    answer = next((each for each in answers if not isinstance(each, str)), None)
    if answer is None:
        reasons = " | ".join(map(str, answers))
        what = f"the spec accepts this call, but {kernel.name} refuses it: {reasons}"
        raise failure(call, what, error="...")
    actual = by_name(call.op.outputs, [Tensor(y.shape, _known_dtype(y)) for y in answer])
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
    if _excused(kernel.lenient, call, f"{message}\n{check.rule if check else ''}"):
        return
    # A kernel may well overlook a fault in a tensor that has no elements.
    if _is_empty_by_the_way(call, verdict):
        return
    answers = ask_kernel(call, None)
    if answers and not any(isinstance(answer, str) for answer in answers):
        results = [Tensor(y.shape, _known_dtype(y)) for y in answers[0] if isinstance(y, Result)]
        what = f"the spec refuses this call ({message}), but {kernel.name} accepts it"
        outputs = by_name(call.op.outputs, results)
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
    survey = survey_of(op)
    for call in survey.accepted:
        assert_ensure_holds(call)
    if op.kernel is None or any(not (each.when or each.error) for each in op.kernel.wrong):
        return
    judged = [assert_kernel_agrees(call) for call in survey.accepted]
    for calls in survey.refused.values():
        for call in calls:
            assert_kernel_refuses(call)
    more = (valid_call(op, seeded_tape(seed)) for seed in range(_DRAWS_FOR_A_VERDICT))
    if judged and not any(judged) and not any(c and assert_kernel_agrees(c) for c in more):
        pytest.fail(
            f"{op.place()}: {op!r}: {op.kernel.name} has had no say on any valid call. "
            "Steer the draws with `sample`, or state `reference: none`.",
            pytrace=False,
        )


def _is_empty_by_the_way(call: Call, verdict: Verdict) -> bool:
    """Whether the call has dims of 0, and would break the same rule with 1 in their place."""
    shapes = {part: call.draft[part] for part in parts(call.op, call.draft, "shape")}
    filled = {part: tuple(d or 1 for d in dims) for part, dims in shapes.items() if 0 in dims}
    other = tracer_of(call.op).run({**call.draft, **filled}) if filled else None
    return (
        other is not None and other.error is not None and rule_broken(other) == rule_broken(verdict)
    )


def _excused(deviations: Sequence[Deviation], call: Call, refusal: str = "") -> bool:
    return any(
        (deviation.rule or deviation.error or "") in refusal
        and (
            deviation.when is None
            or decide(call.op, deviation.when, call.inputs, call.attrs) is not False
        )
        for deviation in deviations
    )


def _sees_all_values(call: Call) -> bool:
    """False if the rule could not check elements that it reads: too many, or of an odd dtype."""
    named = by_name(call.op.inputs, call.inputs)
    for input in call.op.inputs:
        tensors = named.get(input.name, []) if input.value_read or input.value_passed else []
        for x in tensors if isinstance(tensors, list) else [tensors]:
            if 0 not in x.dims and x.elements is None:
                return False
    return True


def _known_dtype(result: Result) -> str | None:
    try:
        return Tensor((), result.dtype).dtype
    except ValueError:
        return None


def _difference(call: Call, outputs: Sequence[Tensor], answer: Answer) -> str | None:
    if isinstance(answer, str):
        return answer
    op = call.op
    assert op.kernel
    # A kernel may always make its optional outputs.
    spare = len(outputs) < len(answer) <= len(op.outputs) and op.outputs[-1].optional
    if len(answer) != len(outputs) and not spare:
        return f"the spec gives {len(outputs)} outputs, but {op.kernel.name} gives {len(answer)}"
    for i, (inferred, actual) in enumerate(zip(outputs, answer, strict=False)):
        for what, said, found, agree in (
            ("shape", inferred.shape, actual.shape, _shapes_agree(inferred, actual.shape)),
            ("dtype", inferred.dtype, actual.dtype, inferred.dtype in (None, actual.dtype)),
            ("value", inferred.value, actual.value, _values_agree(inferred, actual)),
        ):
            if not agree:
                name = op.outputs[min(i, len(op.outputs) - 1)].name
                if what == "shape" and None in (said or ()):
                    said = f"within {inferred.bounds}"
                return (
                    f"the {what} of {name} is {said} by the spec, but {found} by {op.kernel.name}"
                )
    return None


def _shapes_agree(inferred: Tensor, shape: tuple[int, ...]) -> bool:
    if type(inferred.dims) is Unknown:
        return True
    return len(inferred.dims) == len(shape) and all(
        low <= dim and (high is None or dim <= high)
        for (low, high), dim in zip(inferred.bounds or (), shape, strict=True)
    )


def _values_agree(inferred: Tensor, actual: Result) -> bool:
    if inferred.value is None or actual.value is None:
        return True
    tolerance = 1e-2 if actual.dtype == "float16" else 1e-5
    return all(
        said is None
        or said == found
        or (said != said and found != found)
        or (
            type(found) is float and math.isclose(said, found, rel_tol=tolerance, abs_tol=tolerance)
        )
        for said, found in zip(inferred.value, actual.value, strict=False)
    )
