# Copied here by opgen, as support for the generated tests. Do not edit.
"""Compares a kernel's answer with the spec's."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence

import pytest

from .call import Call
from .kernel import Answer, Result, ask_kernel
from .model import Deviation, Kernel
from .report import NoVerdict
from .runtime import Tensor, Unknown, flat
from .tracing import decide


def is_of_use(kernel: Kernel | None) -> bool:
    return kernel is not None and all(each.when or each.error for each in kernel.wrong)


def backing(call: Call) -> float:
    """The share of the kernel's answers to a valid call that are the spec's.

    A call with an empty tensor gets less, since kernels check little in one. With no kernel to
    ask, the spec is taken at its word.
    """
    kernel, outputs, agree = call.op.kernel, call.infer(), [True]
    if kernel and is_of_use(kernel):
        # A kernel that cannot be loaded is for the tests that need it to report.
        with contextlib.suppress(pytest.skip.Exception, pytest.fail.Exception):
            try:
                answers = [] if excused(kernel.wrong, call) else ask_kernel(call, outputs)
            except NoVerdict:
                answers = []
            agree = [not any(differences(call, outputs, answer)) for answer in answers]
    is_empty = any(0 in (x.shape or ()) for x in (*flat(call.inputs), *outputs))
    return sum(agree) / max(len(agree), 1) / (4 if is_empty else 1)


def excused(deviations: Sequence[Deviation], call: Call, refusal: str = "") -> bool:
    return any(
        (deviation.rule or deviation.error or "") in refusal
        and (
            deviation.when is None
            or decide(call.op, deviation.when, call.inputs, call.attrs) is not False
        )
        for deviation in deviations
    )


def known_dtype(result: Result) -> str | None:
    try:
        return Tensor((), result.dtype).dtype
    except ValueError:
        return None


def differences(call: Call, outputs: Sequence[Tensor], answer: Answer) -> Iterator[tuple[str, str]]:
    """What differs, and how."""
    if isinstance(answer, str):
        yield "refusal", answer
        return
    op = call.op
    assert op.kernel
    # A kernel may always make its optional outputs.
    spare = (
        len(outputs) < len(answer) <= len(op.signature.outputs)
        and op.signature.outputs[-1].optional
    )
    if len(answer) != len(outputs) and not spare:
        counts = f"{len(outputs)} outputs, but {op.kernel.name} gives {len(answer)}"
        yield "count", f"the spec gives {counts}"
        return
    names = [name for name, y in call.outputs().items() for _ in flat([y])]
    for name, inferred, actual in zip(names, outputs, answer, strict=False):
        for what, said, found, agree in (
            ("shape", inferred.shape, actual.shape, _shapes_agree(inferred, actual.shape)),
            ("dtype", inferred.dtype, actual.dtype, inferred.dtype in (None, actual.dtype)),
            ("value", inferred.value, actual.value, _values_agree(inferred, actual)),
        ):
            if not agree:
                if what == "shape" and None in (said or ()):
                    said = f"within {inferred.bounds}"
                part = f"the {what} of {name}"
                yield part, f"{part} is {said} by the spec, but {found} by {op.kernel.name}"


def _shapes_agree(inferred: Tensor, shape: tuple[int, ...]) -> bool:
    if type(inferred.dims) is Unknown:
        return True
    return len(inferred.dims) == len(shape) and all(
        low <= dim and (high is None or dim <= high)
        for (low, high), dim in zip(inferred.bounds or (), shape, strict=True)
    )


def _values_agree(inferred: Tensor, actual: Result) -> bool:
    if inferred.value is None or actual.value is None or inferred.shape != actual.shape:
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
