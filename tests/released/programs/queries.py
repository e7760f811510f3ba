"""Calls, formulas, solving and models, as the manual of 0.1.0 shows them."""

import inspect

import numpy as np
import onnx
import pytest
import sympy

import opgen
from opgen import Tensor

ops, own = opgen.load(), opgen.load("specs")

assert "onnx.Conv" in ops and list(ops) == sorted(ops)
assert ops["onnx.Conv"].name == ops.onnx.Conv.name == "onnx.Conv"
assert tuple(own.vision.Scale.versions) == (1, 11)
assert str(own.vision.Scale.path).endswith("scale.yaml")
assert ops.get("onnx.Squeeze", version=11)((1, 5, 1), axes=[0]).shape == (5, 1)
assert "kernel" in inspect.signature(own.custom.Pool).parameters
for missing in (KeyError, AttributeError):
    with pytest.raises(missing):
        ops.get("onnx.Nothing")
with pytest.raises(opgen.SpecError):
    opgen.load("no such folder")
with pytest.raises(opgen.runtime.errors.ShapeError, match=r"onnx\.MatMul"):
    ops.onnx.MatMul((2, 3), (4, 5))
assert issubclass(opgen.ShapeError, ValueError)

assert repr(ops.onnx.MatMul(Tensor(("N", 7, 64), "float16"), (64, 10))) == (
    "Tensor((N, 7, 10), 'float16')"
)
assert str(ops.onnx.Reshape(("N", 6), np.array([-1, 2])).shape) == "(3*N, 2)"
assert ops.onnx.Relu(Tensor(None)).shape is None
assert ops.onnx.Relu((-1, None)).shape == (None, None)
assert ops.onnx.Shape((2, 3)).value == (2, 3)
assert ops.onnx.NonZero((2, 3)).bounds == ((2, 2), (0, 6))
_, indices = ops.onnx.MaxPool((1, 3, 9), kernel_shape=[3], output_count=2)
assert (indices.shape, indices.dtype) == ((1, 3, 7), "int64")
assert own.vision.Halve((1, 6), lambda_=2) == own.vision.Bisect((1, 6), **{"lambda": 2})
exported = ops.openvino.Crop.export((1, 3, 9, 9), (1, 3, 4, 4), axis=-2, offset=[1])
assert (exported.attrs, exported.drop) == ({"axis": (2, 3), "offset": (1, 1), "dim": (4, 4)}, ())
own.reload()
assert [y.shape for y in own.vision.Regroup((1, 4), (5, 4), parts=2)] == [(3, 4), (3, 4)]

y = ops.openvino.DepthToSpace(("N", "H", "W", "C"), block_size=2)
(condition,) = y.conditions
assert str((y.shape, condition)) == "((N, 2*H, 2*W, C//4), C % 4 == 0)"
assert y.shape[0] == sympy.Symbol("N", integer=True, positive=True)
assert y.shape[3].subs("C", 8) == 2
assert [condition.origin] == list(condition.origins) == ["openvino.DepthToSpace"]
assert (condition.subs(C=8), condition.subs(C=6)) == (True, False)
assert isinstance(condition.expr, sympy.logic.boolalg.Boolean)
assert y.subs(N=1, C=12, H=5, W=1).shape == (1, 10, 2, 3)
with pytest.raises(opgen.ShapeError, match="C % 4 == 0"):
    y.subs(C=6)

endless = opgen.solve(y)["C"]
assert 8 in endless and 6 not in endless and not endless.is_finite
solution = opgen.solve(y, (1, 8, 12, 3))
assert solution and solution.status == "one" and solution["C"] == {12} and not solution.relations
assert next(solution.bindings()) == {"N": 1, "H": 4, "W": 6, "C": 12}
assert opgen.solve((y, y), {1: (None, 8, None, None)})["H"] == {4}
square = ops.openvino.DepthToSpace((1, "C", 5, "C"), block_size=2)
nothing = opgen.solve(square, (None, 12, None, None))
assert not nothing and nothing.status == "none" and len(nothing.clash) == 2

model = onnx.parser.parse_model("""
    <ir_version: 10, opset_import: ["" : 21, "com.example.vision" : 1]>
    g (float[batch, H] x) => (float[?, ?] y) {
        half = com.example.vision.Halve (x)
        [join] y = Concat <axis = 1> (x, half)
    }""")
onnx.save(model, "halve.onnx")
for source in (model, model.SerializeToString(), "halve.onnx"):
    shapes = opgen.infer_model(source, specs="specs")
    assert str(shapes["half"].shape) == "(batch, H//2)"
assert (list(shapes.inputs), list(shapes.outputs), shapes.lost_at) == (["x"], ["y"], None)
assert [str(condition) for condition in shapes.conditions] == ["H % 2 == 0"]
assert shapes.subs(batch=1, H=4)["y"].shape == (1, 6)
assert opgen.solve(shapes, {"half": (1, 7)})["H"] == {14}
assert opgen.infer_model(model, dims={"batch": 1, "H": 6}, specs=own)["y"].shape == (1, 9)
