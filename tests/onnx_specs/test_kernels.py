"""Whose word the reference of the ONNX specs takes where onnxruntime cannot run a call."""

import runpy

import numpy as np
import pytest

from opgen.runtime.signature import Attribute, Input, Signature
from opgen.spec.folder import shipped_folder
from opgen.testing.frameworks.onnxruntime import Op
from opgen.testing.kernel_worker import Either, OpInfo


@pytest.fixture(scope="module")
def answers():
    run = runpy.run_path(str(shipped_folder() / "onnx" / "kernels.py"))["run"]

    def answers(name, opset, *arrays, outputs=1, **attrs):
        declared = [Attribute(attr, "int") for attr in attrs]
        op = Op(name, Signature(opset, [Input("x", variadic=True)], declared))
        op.output_count = outputs
        result = run(*arrays, op_info=OpInfo(name, opset, outputs, attrs, op))
        each = result.answers if isinstance(result, Either) else [result]
        return ["refused" if isinstance(one, Exception) else one[0].shape for one in each]

    return answers


def ones(*shape, dtype="float32"):
    return np.ones(shape, dtype)


def test_the_evaluator_is_believed_that_shapes_do_not_fit(answers):
    a, b = ones(2, 3, dtype="uint8"), ones(3, 4, dtype="uint8")
    assert (2, 4) in answers("MatMulInteger", 10, a, b, ones(2, 1, dtype="uint8"))
    assert answers("MatMulInteger", 10, a, b, ones(5, 1, dtype="uint8")) == ["refused"]


def test_its_other_errors_are_no_opinion(answers):
    with pytest.raises(NotImplementedError, match="negative integer powers"):
        answers("Pow", 15, ones(1, dtype="int64"), -ones(1, dtype="int8"))


def test_at_a_later_opset_onnxruntime_speaks_only_of_calls_that_it_knows(answers):
    inputs = ones(1, 2, 3), ones(2, 1, 2)
    assert answers("CausalConvWithState", 29, *inputs, outputs=2) == [(1, 2, 3)] * 2
    assert answers("CausalConvWithState", 29, *inputs, outputs=2, dilation=2) == [(1, 2, 3)]


def test_the_evaluator_alone_decides_a_new_op_even_on_an_empty_tensor(answers):
    assert answers("Expm1", 29, ones(0, 2)) == [(0, 2)]
