"""Holds the values that flow from a shape against what onnxruntime computes."""

import re

import numpy as np
import onnx.parser
import onnxruntime
import pytest

import opgen
from opgen.catalog.library import read_library
from opgen.ir.formula import Elements
from opgen.ir.steps import Assign

# `s` is the shape of x, `d` is that less 4, so that it has both signs, and `m` is `d` as a matrix.
MODEL = """
<ir_version: 10, opset_import: ["": 22]>
g (float[A,B,C,D,1,6] x) => (y) <{constants}> {{
  s = Shape (x)  d = Sub (s, four)  m = Reshape (d, rows)  f = Cast <to=1> (d)
  {nodes}
}}
"""
BINDINGS = [dict(zip("ABCD", dims, strict=True)) for dims in [(1, 2, 3, 4), (9, 4, 1, 7), (5,) * 4]]

# A list or a number among the inputs is an int64 constant.
NODES = [
    "y = Size (x)",
    "y = Shape <start=-5, end=3> (x)",
    "y = Identity (d)",
    "y = Flatten <axis=0> (m)",
    "u = Unsqueeze (d, [0, -1])  y = Squeeze (u, [2])",
    "u = Reshape (d, [1, 2, 3])  y = Transpose <perm=[2, 0, 1]> (u)",
    "y = Transpose (m)",
    "y = Concat <axis=0> (d, [7], s)",
    "y = Concat <axis=-1> (m, m)",
    "u, y = Split <axis=1, num_outputs=2> (m)",
    "u, y, v = Split (d, [1, 3, 2])",
    "y = Slice (d, [1], [-1])",
    "y = Slice (d, [-2], [-100], [0], [-2])",
    "y = Slice (d, [-100], [-100], [0], [-1])",
    "y = Slice (m, [2, 1], [0, 9], [-1, 0], [-1, 1])",
    "y = Gather (d, -3)",
    "y = Gather <axis=1> (m, [2, 0, -2])",
    "y = Gather (m, 1)",
    "i = Reshape ([2, 0, -2, 1], [2, 2])  y = GatherElements <axis=1> (m, i)",
    "i = Reshape ([1, 0, 0, -1], [2, 2])  y = GatherND (m, i)",
    "i = Reshape ([1, 0], [2, 1])  y = GatherND <batch_dims=1> (m, i)",
    "y = ScatterElements (d, [-1, 0], [8, 9])",
    "i = Reshape ([3, 0], [2, 1])  y = ScatterND (d, i, [8, 9])",
    "c = Greater ([1, 0, 1], 0)  y = Compress (m, c)",
    "y = Expand (m, [2, 1, 1])",
    "y = Tile (m, [2, 3])",
    "y = Pad (m, [1, -1, 0, 2], 9)",
    "y = Pad (m, [1, 0], , [-1])",
    "y = ConstantOfShape <value=int64[1] {3}> ([2, 2])",
    "a = Gather (d, 0)  b = Add (a, 5)  y = Range (a, b, 2)",
    "y = Add (m, [1, 2, 3])",
    "y = Mul (d, s)",
    "y = Div (d, 2)",
    "y = Div (d, -2)",
    "y = Div (d, s)",
    "y = Mod (d, -3)",
    "y = Mod <fmod=1> (d, -3)",
    "y = Pow (d, 2)",
    "y = Neg (d)",
    "y = Abs (d)",
    "y = Sign (d)",
    "y = Relu (f)",
    "y = BitwiseNot (d)",
    "y = Max (d, 0, [1, 2, 3, 4, 5, 6])",
    "y = Min (d, 0)",
    "y = Clip (d, -1, 2)",
    "y = Clip (d, 2, -1)",
    "y = Clip (d, , 0)",
    "y = Equal (d, 0)",
    "a = Greater (d, 0)  b = LessOrEqual (d, 3)  y = And (a, b)",
    "a = GreaterOrEqual (d, 1)  b = Less (d, -2)  y = Or (a, b)",
    "a = Greater (d, 0)  b = Not (a)  c = Less (d, 3)  y = Xor (b, c)",
    "a = Less (d, 0)  y = Where (a, s, 0)",
    "y = Cast <to=9> (d)",
    "y = Cast <to=2> (d)",
    "a = Greater (d, 0)  y = CastLike (a, d)",
    "k = Cast <to=1> (2)  q = Div (f, k)  y = Floor (q)",
    "k = Cast <to=1> (3)  q = Div (f, k)  y = Ceil (q)",
    "k = Cast <to=1> (2)  q = Div (f, k)  y = Cast <to=7> (q)",
    "k = Cast <to=1> (2)  q = Div (f, k)  y = Round (q)",
    "y = ReduceProd <keepdims=0> (s)",
    "y = ReduceSum (m, [0])",
    "y = ReduceSum <noop_with_empty_axes=1> (m)",
    "y = ReduceMax <keepdims=0> (m, [-1])",
    "y = ReduceMin (m)",
    "y = CumSum (d, 0)",
    "y = CumSum <exclusive=1, reverse=1> (d, -1)",
]

# These have a value where their input is all numbers.
NUMERIC_NODES = [
    "g = Cast <to=1> (s)  y = Sqrt (g)",
    "g = Cast <to=1> (s)  y = Reciprocal (g)",
    "y = NonZero (m)",
]


def model_of(nodes):
    constants = ["int64 four = {4}", "int64[2] rows = {2, 3}"]

    def named(found):
        items = found[0].strip("[]")
        shape = f"[{items.count(',') + 1}]" if items != found[0] else ""
        constants.append(f"int64{shape} k{len(constants)} = {{{items}}}")
        return f"k{len(constants) - 1}"

    nodes = re.sub(r"\(.*?\)", lambda inputs: re.sub(r"\[.*?\]|-?\d+", named, inputs[0]), nodes)
    return onnx.parser.parse_model(MODEL.format(constants=", ".join(constants), nodes=nodes))


def true_outputs(model):
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    for bind in BINDINGS:
        (y,) = session.run(None, {"x": np.zeros((*bind.values(), 1, 6), np.float32)})
        yield bind, (y.shape, y.dtype.name, tuple(y.ravel().tolist()))


def parts(tensor):
    return tensor.shape, tensor.dtype, tensor.value


@pytest.mark.parametrize("nodes", NODES + NUMERIC_NODES)
def test_numbers_flow(nodes):
    model = model_of(nodes)
    for bind, expected in true_outputs(model):
        assert parts(opgen.infer_model(model, dims=bind)["y"]) == expected


@pytest.mark.parametrize("nodes", NODES)
def test_names_flow(nodes):
    model = model_of(nodes)
    y = opgen.infer_model(model)["y"]
    for bind, expected in true_outputs(model):
        assert parts(y.subs(bind)) == expected


@pytest.mark.parametrize(
    ("op", "sources"),
    [
        ("Mul", ["A"]),
        ("Div", ["A"]),
        ("Clip", ["input"]),
        ("Gather", ["data"]),
        ("Or", ["A", "B"]),
        ("Where", ["condition", "X", "Y"]),
    ],
)
def test_a_value_is_computed_only_if_an_input_can_tell_it(op, sources):
    rule = read_library(None)["onnx"].definitions[op].op.rules[-1]
    (value,) = [
        step.value
        for step in rule.infer.steps
        if isinstance(step, Assign) and isinstance(step.value, Elements)
    ]
    assert [tensor.name for tensor in value.sources] == sources


def test_shapes_computed_in_int32_stay_plain():
    model = model_of(
        "n = Cast <to=6> (s)  a, b = Split (n, [2, 4])  p = ReduceProd (a)"
        "  t = Concat <axis=0> (p, b)  u = Cast <to=7> (t)  y = Reshape (x, u)"
    )
    y = opgen.infer_model(model)["y"]
    assert str(y.shape) == "(A*B, C, D, 1, 6)"
    with pytest.raises(opgen.ShapeError, match="2147483647"):
        y.subs(A=2**16, B=2**15, C=1, D=1)


def test_a_number_wraps_into_int32():
    dims = {"A": 2**32 + 5, "B": 2**31, "C": 1, "D": 0}
    y = opgen.infer_model(model_of("y = Cast <to=6> (s)"), dims=dims)["y"]
    assert y.value == (5, -(2**31), 1, 0, 1, 6)
