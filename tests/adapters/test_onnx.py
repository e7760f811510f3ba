import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx.shape_inference import InferenceError, infer_shapes

import opgen
from opgen.adapters.onnx import register_schema
from tests.adapters.conftest import SPECS

DOMAIN = "test.adapters"


def node(op, inputs, outputs="y", **attrs):
    return helper.make_node(op, inputs.split(","), outputs.split(","), domain=DOMAIN, **attrs)


def model_of(nodes, inputs, version=1, dtype=TensorProto.FLOAT, **constants):
    values = [helper.make_tensor_value_info(name, dtype, shape) for name, shape in inputs.items()]
    weights = [numpy_helper.from_array(np.array(v), name) for name, v in constants.items()]
    opsets = [helper.make_opsetid(*pair) for pair in (("", 18), (DOMAIN, version), ("other", 1))]
    graph = helper.make_graph(nodes, "g", values, [], weights)
    return helper.make_model(graph, opset_imports=opsets)


def inferred(*args, **options):
    model = infer_shapes(model_of(*args, **options), check_type=True, data_prop=True)
    return {
        value.name: [
            None if dim.dim_param.startswith("unk__") else dim.dim_param or dim.dim_value
            for dim in value.type.tensor_type.shape.dim
        ]
        for value in model.graph.value_info
        if value.type.tensor_type.HasField("shape")
    }


@pytest.fixture(scope="module")
def ops():
    return opgen.load(*SPECS)


@pytest.fixture
def register(ops):
    return lambda *names: [register_schema(ops[name], DOMAIN) for name in names]


def test_names_go_through_our_ops_and_onnxs(register):
    register("demo.Patchify", "demo.Fit")
    nodes = [node("Patchify", "x", "p", size=16), helper.make_node("Relu", ["p"], ["y"])]
    shapes = inferred(nodes, {"x": ["batch.size", 3, "H", 224]})
    assert shapes["y"] == ["batch.size", "14*(H//16)", 768]
    nodes = [node("Fit", "x", "half", limit=1), node("Fit", "half", limit=1)]
    formula = inferred(nodes, {"x": [None, "L"]})["y"][1]
    assert [eval(formula, {"L": size}) for size in (1, 2, 9)] == [2, 4, 2]


def test_the_checker_knows_the_attributes_the_dtypes_and_the_rule(register):
    register("demo.Patchify", "demo.Blend", "demo.Zoom")
    check = lambda *args, **more: onnx.checker.check_model(model_of(*args, **more), True)  # noqa: E731
    check([node("Patchify", "x")], {"x": [1, 3, 8, 8]})
    with pytest.raises(InferenceError, match=r"Patchify.*9 is not divisible by size = 4"):
        check([node("Patchify", "x")], {"x": [1, 3, 8, 9]})
    with pytest.raises(onnx.checker.ValidationError, match="Unrecognized attribute: sise"):
        check([node("Patchify", "x", sise=2)], {"x": [1, 3, 8, 8]})
    with pytest.raises(onnx.checker.ValidationError, match="'factor' is missing"):
        check([node("Zoom", "x")], {"x": [1, 3]})
    with pytest.raises(InferenceError, match="int32"):
        check([node("Blend", "x,x")], {"x": [1]}, dtype=TensorProto.INT32)


def test_each_version_reads_its_own_arguments(register):
    register("demo.Scale", "demo.Scale")
    assert inferred([node("Scale", "x", factor=3)], {"x": ["L"]})["y"] == ["3*L"]
    assert inferred([node("Scale", "x,n")], {"x": [4]}, 2, n=[5])["y"] == [20]
    nodes = [helper.make_node("Shape", ["x"], ["n"]), node("Scale", "x,n")]
    assert inferred(nodes, {"x": ["L"]}, 3, TensorProto.FLOAT16)["y"] == ["L**2"]
    with pytest.raises(InferenceError, match="float16"):
        inferred(nodes, {"x": ["L"]}, 2, TensorProto.FLOAT16)


def test_attributes_of_every_type(register):
    register("demo.Everything", "kit.Loss")
    inputs = {"x": ["N"], "m": [5], "e": [6]}
    assert inferred([node("Everything", "x")], inputs) == {"y": [2, 3, 1, 4, 7, 8]}
    attrs = {"count": 0, "ratio": 0.5, "flag": 0, "mode": "b", "pads": [9], "scales": [1.0]}
    attrs |= {"words": ["a", "b"], "to": TensorProto.INT8}
    nodes = [node("Everything", "x,m,e", "y,z", **attrs)]
    assert inferred(nodes, inputs) == {"y": [0, 15, 2, 3, 9, 3000000, 2, 5, 6], "z": ["N"]}
    y = infer_shapes(model_of(nodes, inputs)).graph.value_info[0]
    assert y.type.tensor_type.elem_type == TensorProto.INT8
    assert inferred([node("Loss", "x", reduction=2)], {"x": ["N", 3]})["y"] == ["N"]


def test_an_input_without_a_type_is_not_taken_for_an_omitted_one(register):
    register("demo.Everything")
    nodes = [helper.make_node("Mystery", ["x"], ["m"], domain="other"), node("Everything", "x,m,x")]
    assert inferred(nodes, {"x": [3]})["y"] == [2, 3, 1, 4, None, 3]


def test_lists_and_outputs_of_every_kind(register):
    register("kit.Measure", "kit.Factor", "kit.ZeroAll", "demo.Rows", "demo.Keep")
    shapes = inferred([node("Measure", "x", "a,b,c,d,e")], {"x": ["N", 3]})
    assert shapes == {"a": [2], "b": [], "c": [], "d": [], "e": []}
    assert inferred([node("Factor", "x", ",s", vectors=0)], {"x": [4, 3]}) == {"s": [3]}
    assert inferred([node("ZeroAll", "p,q", "a,b")], {"p": [1], "q": [2]}) == {"a": [1], "b": [2]}
    assert inferred([node("Keep", "x", "a,b")], {"x": [9, 2]}) == {"a": [None, 2], "b": [None]}
    with pytest.raises(InferenceError, match="gives 3 tensors, but has 2 outputs"):
        inferred([node("Rows", "x", "a,b")], {"x": [3, 5]})


def test_optional_and_variadic_inputs_and_a_value(register):
    register("demo.Join", "demo.Best")
    nodes = [node("Join", "a,,b,b", "y,n", mode=1, pads=[1, 2]), node("Best", "y,k", "v,p,d,q")]
    shapes = inferred(nodes, {"a": ["B", "L"], "b": ["B", 7]}, k=3)
    assert (shapes["y"], shapes["n"]) == (["B", "max(L, 7) + 3"], [3])
    assert [shapes[name] for name in "vpdq"] == [["B", 3], ["B", 3], ["B", 6], [None]]


@pytest.mark.parametrize(
    ("name", "why"), [("Store", "no outputs"), ("Pick", "only the last may be several tensors")]
)
def test_what_onnx_cannot_state(register, name, why):
    with pytest.raises(ValueError, match=f"ONNX cannot state kit.{name}: .*{why}"):
        register(f"kit.{name}")


def test_onnxs_own_ops_are_not_replaced(ops):
    with pytest.raises(onnx.defs.SchemaError, match="already registered"):
        register_schema(ops.demo.Fit, "", name="Relu")
    with pytest.raises(TypeError, match="generated infer function"):
        register_schema(len, DOMAIN)
