"""What exporters write: placeholders, empty names and newer opsets."""

import gc

import onnx
import pytest

import opgen
from opgen import ShapeError
from opgen.catalog.library import read_library
from tests.onnx.graphs import infer_and_run, parse, shown

RELU = "g (float[N] x) => (float[] y) { t = Relu (x)  y = Relu (t) }"


def flatten(name):
    model = parse("g (float[a,b] x) => (float[] y) { y = Flatten <axis = 0> (x) }")
    for dim in model.graph.input[0].type.tensor_type.shape.dim:
        dim.dim_param = name
    return model


@pytest.mark.parametrize("name", ["None", "none", "null", "unk", "<unknown>", "??", "*", "-2", " "])
def test_placeholders_are_not_taken_to_be_equal(name):
    assert opgen.infer_model(flatten(name))["y"].shape == (1, None)


@pytest.mark.parametrize("name", ["unk__12", "nonempty"])
def test_a_name_that_starts_like_a_placeholder_is_a_name(name):
    assert shown(opgen.infer_model(flatten(name)), "y") == [f"(1, {name}**2)"]


def test_placeholders_can_be_given_a_size():
    assert opgen.infer_model(flatten("None"), {"None": 3})["y"].shape == (1, 9)


@pytest.mark.parametrize(
    "node",
    [
        'Conv <auto_pad = "", pads = [1, 0]> (x, x)',
        'ConvTranspose <auto_pad = ""> (x, x)',
        'MaxPool <auto_pad = "", kernel_shape = [2]> (x)',
        'AveragePool <auto_pad = "", kernel_shape = [2], pads = [1, 1]> (x)',
        'LpPool <auto_pad = "", kernel_shape = [2]> (x)',
    ],
)
def test_an_empty_choice_is_the_default(node):
    model = parse(f"g (float[1,1,H] x) => (float[?,?,?] y) {{ y = {node} }}")
    assert None not in infer_and_run(model, {"H": [2, 5]})["y"].shape


def test_an_empty_text_is_a_value():
    model = parse('g () => (string y) { y = Constant <value_string = ""> () }')
    assert repr(opgen.infer_model(model)["y"]) == "Tensor((), 'string')"


def normalization(outputs, channels=3):
    model = parse(
        f"""g (float[N,3] x, float[{channels}] s) => (float[?,?] y) {{
          y = BatchNormalization <training_mode = 1> (x, s, s, s, s) }}"""
    )
    model.graph.node[0].output.extend(outputs)
    return model


@pytest.mark.parametrize("outputs", [("", ""), ("mean", ""), ("", "var")])
def test_outputs_that_an_op_needs_may_have_no_names(outputs):
    shapes = opgen.infer_model(normalization(outputs))
    assert shown(shapes, "y") == ["(N, 3)"]
    assert all(shapes[name].shape == (3,) for name in outputs if name)


@pytest.mark.parametrize("model", [normalization(()), normalization(("", ""), channels=4)])
def test_outputs_without_names_excuse_nothing_else(model):
    with pytest.raises(ShapeError):
        opgen.infer_model(model)


@pytest.mark.filterwarnings("error")
def test_a_newer_opset_warns_once():
    newest = read_library(None)["onnx"].onnx_opset
    opgen.infer_model(parse(RELU, opset=newest))
    with pytest.warns(UserWarning, match=f"opset 99 of ai.onnx.* up to opset {newest}") as caught:
        assert shown(opgen.infer_model(parse(RELU, opset=99)), "y") == ["(N,)"]
    assert len(caught) == 1


def test_the_shipped_specs_state_the_opset_of_their_newest_version():
    shelf = read_library(None)["onnx"]
    ops = shelf.definitions.values()
    assert max(op.versions[-1].signature.since for op in ops) == shelf.onnx_opset


@pytest.mark.filterwarnings("error")
def test_an_own_domain_warns_if_it_states_its_opset(tmp_path):
    (tmp_path / "my").mkdir()
    (tmp_path / "my/same.yaml").write_text("op: Same\ninputs: {x: (N,)}\noutputs: {y: (N,)}")
    model = parse("g (float[N] x) => (float[] y) { y = my.Same (x) }", imports=', "my" : 3')
    opgen.infer_model(model, specs=tmp_path)
    (tmp_path / "my/_namespace.yaml").write_text("onnx_opset: 2")
    with pytest.warns(UserWarning, match="opset 3 of my, but the specs go up to opset 2"):
        opgen.infer_model(model, specs=tmp_path)


@pytest.mark.parametrize("switch", [gc.enable, gc.disable])
def test_a_walk_that_fails_leaves_the_garbage_collector_as_it_was(switch):
    text = '<ir_version: 10, opset_import: ["" : 21]> g (float[2] a, float[3] b) => (float[] y)'
    try:
        switch()
        with pytest.raises(opgen.ShapeError):
            opgen.infer_model(onnx.parser.parse_model(f"{text} {{ y = Add (a, b) }}"))
        assert gc.isenabled() == (switch is gc.enable)
    finally:
        gc.enable()
