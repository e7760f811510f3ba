"""Pins where onnxruntime departs from the text of an op that moves or reduces elements."""

import numpy as np
import onnx.parser
import onnxruntime
import pytest

import opgen

INT64_MAX = 2**63 - 1
BACKWARD = "int64[1] b = {-1}, int64[1] a = {0}, int64[1] e = "

# The shape of x, constants, a node, the spec's shape or None if it refuses, and onnxruntime's.
DEPARTURES = [
    ((5,), f"{BACKWARD}{{{INT64_MAX}}}", "Slice (x, b, e, a, b)", (0,), (5,)),
    ((5,), f"{BACKWARD}{{{2**31 - 1}}}", "Slice (x, b, e, a, b)", (0,), (5,)),
    ((1, 3), "int64[0] a = {}", "Squeeze (x, a)", (1, 3), (3,)),
    ((1,), "float v = {1}", "NonZero (v)", (0, 1), (1, 1)),
    ((1, 3), "int64[2] a = {0, 0}", "Squeeze (x, a)", None, (3,)),
    ((2, 3), "int64[2] a = {0, 0}", "ReduceSum (x, a)", None, (1, 3)),
    ((2, 1), "float[3] s = {1, 1, 1}", "PRelu (x, s)", None, (2, 3)),
    ((2,), "bool[3] c = {1, 1, 1}", "Compress (x, c)", None, (2,)),
    ((2, 3), "int64[4,1] i = {0, 0, 0, 0}", "GatherND <batch_dims=1> (x, i)", None, (4,)),
]


@pytest.mark.parametrize(("shape", "constants", "node", "ours", "theirs"), DEPARTURES)
def test_the_spec_keeps_to_the_text(shape, constants, node, ours, theirs):
    model = onnx.parser.parse_model(
        '<ir_version: 10, opset_import: ["": 22]>'
        f"g (float{list(shape)} x) => (y) <{constants}> {{ y = {node} }}"
    )
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    assert session.run(None, {"x": np.ones(shape, np.float32)})[0].shape == theirs
    if ours is None:
        with pytest.raises(opgen.ShapeError):
            opgen.infer_model(model)
    else:
        assert opgen.infer_model(model)["y"].shape == ours
