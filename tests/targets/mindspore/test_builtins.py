"""The specs of the namespace mindspore against MindSpore's own infer functions and kernels."""

import pickle
import subprocess
import sys

import pytest

import opgen
from opgen import Tensor
from tests.targets.mindspore.builtin_calls import DRAWERS
from tests.targets.mindspore.comparison import (
    CANNOT_RUN,
    STATIC_CALLS,
    WRONG_DYNAMIC,
    WRONG_STATIC,
    Comparison,
    documented,
)
from tests.targets.mindspore.conftest import WRONG
from tests.targets.mindspore.library import ROOT
from tests.targets.mindspore.probe import Refused

RUN_KERNELS = """
import pickle, sys, numpy as np
from opgen.testing.frameworks import Misfit
from opgen.testing.frameworks.mindspore import Op
for op, signature, inputs, attrs in pickle.load(sys.stdin.buffer):
    arrays = [np.zeros(s, d) if v is None else np.array(v, d).reshape(s) for s, d, v in inputs]
    kinds = [x.kind for x in signature.inputs]
    passed = [x if kind == "tensor" else x.tolist() for x, kind in zip(arrays, kinds)]
    try:
        Op(op, signature)(*passed, **attrs)
        print("verdict: ran", op, inputs, attrs)
    except Misfit:
        raise
    except Exception:
        print("verdict: refused")
"""


def signature_of(op):
    return opgen.load()[f"mindspore.{op}"]._version().signature


@pytest.fixture(scope="module")
def comparisons(layers):
    return {op: Comparison(layers, "mindspore", op) for op in DRAWERS}


def test_every_spec_of_a_built_in_is_compared():
    names = {name for name in opgen.load() if name.startswith("mindspore.")}
    # ROIPooling has no infer function in MindSpore 2.10.
    assert names == {f"mindspore.{op}" for op in [*DRAWERS, "ROIPooling"]}


@pytest.mark.mindspore
@pytest.mark.parametrize("op", DRAWERS)
def test_a_spec_agrees_with_the_built_in(comparisons, op):
    found = comparisons[op]
    assert not found.faults, f"{len(found.faults)} faults, such as {found.faults[:3]}"
    assert found.counts["valid"] > STATIC_CALLS / 3
    assert found.counts["invalid"] >= 10
    assert found.counts["compared"] >= 40


@pytest.mark.mindspore
def test_the_manual_lists_no_difference_that_is_not_one(comparisons):
    for op, cells in [*documented(CANNOT_RUN).items(), *documented(WRONG_STATIC).items()]:
        for cell in cells:
            assert any(f"`{text}`" in cell for text in comparisons[op].stricter), (op, cell)
    for op in documented(WRONG_DYNAMIC):
        assert comparisons[op].counts["built-in wrong"], op


@pytest.mark.mindspore
def test_mindspore_cannot_run_what_only_the_spec_refuses(comparisons):
    calls = [
        (op, signature_of(op), [(x.shape, x.dtype, x.value) for x in call.inputs], call.attrs)
        for op, found in comparisons.items()
        for text, calls in found.stricter.items()
        if f"`{text}`" in " ".join(documented(CANNOT_RUN)[op])
        for call in calls
        # The kernel must fail for the reason in the manual, not for want of a dtype.
        if call.inputs[0].dtype in ("float16", "float32")
        and all(x.dtype != "bfloat16" for x in call.inputs)
        and call.attrs.get("data_format") != "NHWC"
    ]
    result = subprocess.run(
        [sys.executable, "-B", "-c", RUN_KERNELS],
        input=pickle.dumps(calls),
        capture_output=True,
        cwd=ROOT,
        timeout=600,
    )
    verdicts = [line for line in result.stdout.decode().splitlines() if "verdict" in line]
    assert len(calls) > 50
    assert verdicts == ["verdict: refused"] * len(calls), result.stderr.decode()[-2000:]


@pytest.mark.mindspore
def test_the_built_in_max_pool_fits_a_window_into_less_than_it_refuses(layers):
    def pooled(height):
        attrs = {"kernel_size": (1, 1, 3, 3), "strides": (1, 1, 2, 2), "pad_mode": "VALID"}
        x = Tensor((1, 1, height, 3), "float32")
        return layers.probe.infer("MaxPool", [x], attrs | {"format": "NCHW"}).shape

    assert pooled(1) == (1, 1, 1, 1)
    with pytest.raises(Refused, match="larger than 0"):
        pooled(2)


@pytest.mark.mindspore
@pytest.mark.parametrize("op", WRONG)
def test_the_comparison_fails_for_a_spec_made_wrong(layers, op):
    kinds = {fault[0] for fault in Comparison(layers, "wrong", op).faults}
    assert "static" in kinds if op != "BatchMatMul" else kinds == {"less precise"}
