import opgen
from tests.onnx.graphs import parse, shown

# Where the pool leaves nothing, the first Reshape's 0 copies the 8 of the channels.
PATCHES = """g (float[1,8,W] x) => (float[] y) <int64[1] one = {{1}}, int64[1] rest = {{-1}}> {{
  p = MaxPool <kernel_shape=[4], strides=[4]> (x)
  w = Shape <start=2> (p)
  s = Concat <axis=0> (one, w, rest)
  y = Reshape ({source}, s)
  {more} }}"""


def valid(model, width):
    try:
        return opgen.infer_model(model, {"W": width})["y"].shape
    except opgen.ShapeError:
        return None


def check_against_numbers(model):
    shapes = opgen.infer_model(model)
    allowed = opgen.solve(shapes)["W"]
    for width in range(1, 40):
        found = shapes["y"].subs(W=width).shape if width in allowed else None
        assert found == valid(model, width)
    return shapes


def test_a_choice_that_a_later_node_rules_out_is_dropped():
    more = "z = Gather <axis=2> (p, rest)"
    shapes = check_against_numbers(parse(PATCHES.format(source="p", more=more)))
    assert shown(shapes, "y") == ["(1, W//4, 8)"]
    assert [(str(c), c.origin) for c in shapes.conditions] == [
        ("W >= 4", "the Gather node that makes 'z'")
    ]


def test_a_choice_that_is_real_stays():
    shapes = check_against_numbers(parse(PATCHES.format(source="p", more="")))
    assert shapes["y"].subs(W=3).shape == (1, 8, 0)
