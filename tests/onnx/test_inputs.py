"""`inputs=`, and the declared shapes that are taken after an op with no spec."""

import onnx
import pytest
import sympy

import opgen
from opgen.onnx.annotate import annotate
from tests.onnx.graphs import parse, shown

FIXED = """g (float[1,3,8] x, float[?] w) => (float[1,3,4] y) {
  y = MaxPool <kernel_shape = [2], strides = [2]> (x) }"""


def test_a_fixed_input_becomes_symbolic():
    model = parse(FIXED)
    shapes = opgen.infer_model(model, inputs={"x": ("N", 3, "H"), "w": [2 * sympy.Symbol("H")]})
    assert shown(shapes, "y", "w") == ["(N, 3, H//2)", "(2*H,)"]
    bound = opgen.infer_model(model, {"N": 0}, inputs={"x": ("N", None, 6)})
    assert bound["y"].shape == (0, None, 3)
    annotate(model, opgen.infer_model(model, inputs={"x": ("N", None, "H")}))
    assert onnx.printer.to_text(model.graph).startswith(
        'g (float[N,?,H] x, float[?] w) => (float[N,?,"H//2"] y)'
    )


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"z": (1,)}, "no input 'z'; its inputs are: 'x', 'w'"),
        ({"x": "N,3"}, "the shape of the input 'x'"),
        ({"x": (-2, 3, 8)}, "negative"),
        ([("x", (1,))], "inputs maps names to shapes"),
        ({"x": (3,)}, "MaxPool"),
    ],
)
def test_bad_inputs_are_refused(inputs, message):
    with pytest.raises(opgen.ShapeError, match=message):
        opgen.infer_model(parse(FIXED), inputs=inputs)


def trusting(declared, message="taken on trust", first="N", rest="", **options):
    model = parse(
        f"""g (float[{first},4] x) => (float[] y) <{declared}> {{
        [odd] a = my.Odd (x)  b = my.Even (a)  y = Concat <axis = 0> (a, b)  {rest} }}""",
        imports=', "my" : 1',
    )
    with pytest.warns(
        UserWarning, match=f"my.Odd has no spec; my.Even has no spec.*{message}"
    ) as caught:
        shapes = opgen.infer_model(model, **options)
    assert len(caught) == 1
    return shapes


def test_the_walk_goes_on_from_declared_shapes():
    shapes = trusting('float[N,7] a, float["2*N + 1",7] b')
    assert (shown(shapes, "y"), shapes.lost_at) == (["(3*N + 1, 7)"], None)
    assert list(shapes.trusted) == ["a", "b"] and shapes.trusted["a"] == "node 'odd' (Odd)"
    assert trusting("float[N,7] a, float[N,7] b", dims={"N": 3})["y"].shape == (6, 7)


def test_a_declared_name_that_no_input_has_is_one_unknown_size():
    assert trusting("float[K,7] a, float[K,7] b")["y"].shape == (None, 7)
    assert shown(trusting("float[K,7] a, float[K,7] b", name_unknowns=True), "y") == ["(2*u0, 7)"]


def test_declared_numbers_are_out_of_date_once_an_input_is_resized():
    shapes = trusting("float[1,7] a, float[1,7] b", first=1, inputs={"x": ("N", 4)})
    assert shapes["y"].shape == (None, None)


def test_declared_shapes_that_later_nodes_refuse_are_dropped():
    shapes = trusting("float[N,7] a, float[N,8] b", "later nodes refuse")
    assert (shapes["a"].shape, shapes.trusted) == (None, {})
