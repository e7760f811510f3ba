"""A float element is known only if IEEE 754 fixes it to the last bit."""

import numpy as np
import onnx.parser
import pytest

import opgen
from tests.onnx_specs.test_windows import on_onnxruntime

OPS = opgen.load().onnx
TYPES = {"float16": "float16", "float32": "float", "float64": "double"}


def both_values(nodes, a, b):
    """The elements that opgen infers, and those that onnxruntime computes."""
    kind = f"{TYPES[a.dtype.name]}[{len(a)}]"
    model = onnx.parser.parse_model(
        f'<ir_version: 10, opset_import: ["": 22]> g ({kind} a, {kind} b) => (y) {{ {nodes} }}'
    )
    (real,) = on_onnxruntime(model, {"a": a, "b": b})
    model.graph.ClearField("input")
    model.graph.initializer.extend(map(onnx.numpy_helper.from_array, (a, b), "ab"))
    return opgen.infer_model(model)["y"].value, tuple(real.tolist())


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    "nodes",
    [
        "y = Pow (a, b)",
        "y = Sqrt (a)",
        "y = Reciprocal (a)",
        "q = Div (a, b)  y = Mul (q, b)",
        "s = Add (a, b)  p = Mul (s, a)  y = Sub (p, b)",
    ],
)
def test_a_known_element_is_the_one_that_onnxruntime_computes(nodes, dtype):
    a = np.arange(1, 65).astype(dtype)
    b = np.random.default_rng(0).choice([2, 0.5, -1, 1 / 3, 1.7, 3], 64).astype(dtype)
    known = [pair for pair in zip(*both_values(nodes, a, b), strict=True) if pair[0] is not None]
    assert len(known) >= 16
    assert [pair for pair in known if pair[0] != pair[1]] == []


def test_onnxruntime_does_not_round_to_float16_between_ops():
    nodes = "s = Add (a, b)  y = Sub (s, a)"
    assert both_values(nodes, np.float16([2048]), np.float16([1])) == ((0,), (1,))


@pytest.mark.parametrize("dtype", TYPES)
def test_a_power_is_known_only_if_it_needs_no_rounding(dtype):
    x, y = np.array([[196, 2, 3, 2, 27], [0.5, -2, 4, 0.5, 1 / 3]], dtype)
    assert OPS.Pow(x, y).value == (14, 0.25, 81, None, None)


def test_a_rounded_power_gives_an_unknown_dim():
    side = OPS.Cast(OPS.Pow(np.float64([27]), np.float64([1 / 3])), to="int64")
    assert OPS.ConstantOfShape(side).shape == (None,)


def test_a_root_is_rounded_correctly():
    x = np.arange(2900.0, 3900.0)
    assert OPS.Sqrt(x).value == tuple(np.sqrt(x))


def test_a_range_of_floats_is_known_only_if_no_step_is_rounded():
    start, limit = np.array(0, np.float32), np.array(1, np.float32)
    assert OPS.Range(start, limit, np.array(0.25, np.float32)).value == (0, 0.25, 0.5, 0.75)
    tenths = OPS.Range(start, limit, np.array(0.1, np.float32))
    assert (tenths.shape, tenths.value) == ((10,), None)
