"""`name_unknowns`: one name for each size that depends on data, and no name for two."""

import onnx
import pytest

import opgen
from opgen.onnx.annotate import annotate
from tests.onnx.graphs import parse, shown


def graph(nodes, inputs="float[N] x, float[N] w, int64 k"):
    return parse(
        f"""g ({inputs}) => (float[] x) <float half = {{0.5}}, int64 zero = {{0}},
        int64 one = {{1}}, int64[1] front = {{0}}, int64[1] single = {{1}}> {{ {nodes} }}"""
    )


def named(nodes, **options):
    return opgen.infer_model(graph(nodes, **options), name_unknowns=True)


def test_a_size_that_later_nodes_fix_gets_no_name():
    """The processor pads 8 channels to 8 or to 16, and the filters tell which."""
    model = onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["" : 21, "com.microsoft.nchwc" : 1]>
        g (float[N,8,5,5] x, float[16,1,3,3] w) => (float[] y) {
          blocks = com.microsoft.nchwc.ReorderInput (x)
          y = com.microsoft.nchwc.Conv <group = 16> (blocks, w) }""")
    shapes = opgen.infer_model(model, name_unknowns=True)
    assert (shown(shapes, "blocks"), shapes.unknowns) == (["(N, 16, 5, 5)"], {})


def test_a_name_has_an_origin_and_bounds():
    model = graph("[pick] i = NonZero (x)  j = Concat <axis = 1> (i, i)")
    assert opgen.infer_model(model)["j"].shape == (1, None)
    shapes = opgen.infer_model(model, name_unknowns=True)
    assert (shown(shapes, "i", "j"), shapes.lost_at) == (["(1, u0)", "(1, 2*u0)"], None)
    size = shapes.unknowns["u0"]
    assert (size.origin, size.min, str(size.max)) == ("node 'pick' (NonZero)", 0, "N")
    assert (shapes.conditions, shapes.subs(N=5).unknowns["u0"].bounds) == ((), (0, 5))
    assert shapes.subs(N=5, u0=0)["j"].shape == (1, 0)
    with pytest.raises(opgen.ShapeError, match="pick"):
        shapes.subs(N=5, u0=6)


@pytest.mark.parametrize(
    ("nodes", "expected"),
    [
        ("a, i, inverse, b = Unique (x)", "(u0,) (u0,)"),
        ("a = NonZero (x)  b = NonZero (x)", "(1, u0) (1, u0)"),
        ("a = NonZero (x)  b = NonZero (w)", "(1, u0) (1, u1)"),
        (
            "m = Less (x, half)  n = Less (x, half)  a = NonZero (m)  b = Compress (w, n)",
            "(1, u0) (u0,)",
        ),
        (
            "m = Less (x, half)  n = Less (half, x)  a = NonZero (m)  b = NonZero (n)",
            "(1, u0) (1, u1)",
        ),
        (
            "m = Less (x, half)  n = Not (m)  a = NonZero (n)  b = NonZero (m)",
            "(1, u0) (1, N - u0)",
        ),
        ("m = Cast <to = 7> (x)  a = NonZero (x)  b = NonZero (m)", "(1, u0) (1, u1)"),
        (
            "s = Constant <value_ints = [3, 1]> ()  m = Expand (x, s) "
            "a = NonZero (x)  b = NonZero (m)",
            "(1, u0) (2, 3*u0)",
        ),
        (
            "s = Constant <value_ints = [3, 1]> ()  m = Expand (x, s) "
            "a = NonZero (m)  b = NonZero (x)",
            "(2, u0) (1, u0//3)",
        ),
        (
            "n = Max (k, one)  v = Unsqueeze (n, front) "
            "a = Slice (x, front, v)  b = Range (zero, n, one)",
            "(min(N, u0),) (u0,)",
        ),
        ("m = Unsqueeze (x, front)  a = NonZero (x)  b = NonZero (m)", "(1, u0) (2, u0)"),
        (
            "m = Bernoulli (x)  n = Bernoulli (x)  a = NonZero (m)  b = NonZero (n)",
            "(1, u0) (1, u1)",
        ),
        (
            "v = Unsqueeze (k, front)  a = Slice (x, front, v)  b = Slice (w, front, v)",
            "(u0,) (u0,)",
        ),
        (
            "v = Unsqueeze (k, front)  a = Range (zero, k, one)  b = ConstantOfShape (v)",
            "(u0,) (u0,)",
        ),
        (
            "v = Unsqueeze (k, front)  a = ConstantOfShape (v) "
            "n = Add (k, one)  b = Range (zero, n, one)",
            "(u0,) (u0 + 1,)",
        ),
        ("n = Add (k, one)  a = Range (zero, k, one)  b = Range (zero, n, one)", "(u0,) (u1,)"),
    ],
)
def test_sizes_share_a_name_only_if_they_are_equal(nodes, expected):
    assert " ".join(shown(named(nodes), "a", "b")) == expected


def test_a_function_that_is_called_twice():
    model = parse(
        """g (float[N] x, float[N] w) => (int64[] a) { a = my.F (x)  b = my.F (w)  c = my.F (x) }
        <domain: "my", opset_import: ["" : 21]>
        F (v) => (r) { m = Abs (v)  i = NonZero (m)  r = Concat <axis = 1> (i, i) }""",
        imports=', "my" : 1',
    )
    shapes = opgen.infer_model(model, name_unknowns=True)
    assert shown(shapes, "a", "b", "c") == ["(1, u0)", "(1, u1)", "(1, u0)"]


def test_unnamed_dims_of_inputs_get_names_that_are_free():
    shapes = named("y = Concat <axis = 0> (x, w)", inputs="float[?] x, float[u0] w")
    assert shown(shapes, "y") == ["(u0 + u1,)"]
    assert repr(shapes.unknowns) == "{'u1': at least 0, from the input 'x'}"


def test_the_names_are_saved():
    model = graph("i = NonZero (x)  j = Concat <axis = 1> (i, i)  m = NonZero (w)")
    annotate(model, opgen.infer_model(model, name_unknowns=True))
    saved = [value.type.tensor_type.shape.dim[1].dim_param for value in model.graph.value_info]
    assert saved == ["u0", "2*u0", "u1"]
    onnx.checker.check_model(model, full_check=True)
