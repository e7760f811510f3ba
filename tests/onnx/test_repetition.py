"""Loops whose number of turns and whose carried sizes follow a rule."""

import pytest

import opgen
from tests.onnx.graphs import infer_and_run, parse, shown

COUNTING = """g (float[T,3] x, float[M] cap, bool flag) => (float[] y)
  <int64 zero = {{0}}, int64 one = {{1}}, int64 two = {{2}}, int64[1] front = {{0}},
   bool yes = {{1}}, int64 huge = {{9223372036854775807}}> {{
  s = Shape (x)  n = Gather (s, zero)  m = Size (cap)  go = {go}
  last, y = Loop ({most}, go, {start})
   <body = b (int64 i, bool c, int64 t) => (bool more, int64 u, float[3] row) {{
    row = ReduceSum <keepdims = 0> (x, front)  {step} }}>
  upto = Range (zero, last, one) }}"""


@pytest.mark.parametrize(
    ("most", "go", "start", "step", "turns"),
    [
        ("huge", "Less (zero, n)", "zero", "u = Add (t, one)  more = Less (u, n)", "T"),
        ("", "Less (zero, n)", "zero", "u = Add (t, two)  more = Less (u, n)", "(T + 1)//2"),
        ("m", "Identity (yes)", "zero", "u = Identity (t)  more = Less (i, n)", "min(M, T + 1)"),
        ("", "Identity (yes)", "n", "u = Sub (t, one)  more = Greater (u, zero)", "T"),
        ("", "Identity (yes)", "zero", "u = Add (t, one)  e = Equal (u, n)  more = Not (e)", "T"),
        ("", "Less (two, n)", "two", "u = Add (t, one)  more = Less (u, n)", "max(T - 2, 0)"),
        (
            "huge",
            "Identity (yes)",
            "zero",
            "u = Add (t, one)  a = Less (u, n)  d = Less (u, m)  more = And (a, d)",
            "min(M, T)",
        ),
        ("m", "Identity (yes)", "one", "u = Mul (t, two)  more = Less (u, n)", "None"),
        ("m", "Identity (yes)", "zero", "u = Add (t, one)  more = Identity (flag)", "None"),
    ],
)
def test_a_counter_ends_the_loop(most, go, start, step, turns):
    model = parse(COUNTING.format(most=most, go=go, start=start, step=step))
    shapes = infer_and_run(model, {"T": [1, 2, 7], "M": [1, 5]}, flag=[True])
    assert shown(shapes, "y") == [f"({turns}, 3)"]
    assert (None in shapes["upto"].shape) == (turns == "None")


DECODING = """g (float[B,S] ids, float[B,S] mask, float[T] steps, bool flag) => (float[] y)
  <int64[1] back = {{-1}}, int64[1] end = {{9223372036854775807}}, int64[1] axis = {{1}},
   bool go = {{1}}, int64[1] window = {{-4}}> {{
  n = Size (steps)
  y, z = Loop (n, go, ids, mask)
   <body = b (int64 i, bool c, float[] p, float[] q) => (bool more, float[] r, float[] s) {{
    more = Identity ({more})  both = Mul (p, q)  newest = Slice (both, back, end, axis)
    grown = Concat <axis = 1> (p, newest)  r = {carried}  s = Neg (r) }}> }}"""


def test_a_carried_dim_grows_while_the_body_slices_it():
    model = parse(DECODING.format(more="c", carried="Identity (grown)"))
    shapes = infer_and_run(model, {"B": [2], "S": [1, 3], "T": [1, 4]})
    assert shown(shapes, "y", "z") == ["(B, S + T)"] * 2
    assert shown(shapes, "newest", "grown") == ["(B, 1)", "(B, None)"]
    assert "newest" in shapes.inner and "newest" not in list(shapes)
    assert shapes.subs(B=2)["newest"].shape == (2, 1)


@pytest.mark.parametrize("carried", ["Identity (grown)", "Slice (grown, window, end, axis)"])
def test_sizes_that_stay_equal_share_a_name(carried):
    model = parse(DECODING.format(more="flag", carried=carried))
    infer_and_run(model, {"B": [2], "S": [1, 6], "T": [1, 4]}, flag=[False, True])
    shapes = opgen.infer_model(model, name_unknowns=True)
    assert shown(shapes, "y", "z", "newest") == ["(B, u0)", "(B, u0)", "(B, 1)"]
