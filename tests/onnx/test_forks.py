"""An If whose branches differ in rank."""

import pytest

import opgen
from tests.onnx.graphs import infer_and_run, parse, shown

SQUEEZE = """g (float[N,C,4] x, float[6,4] w, bool flag) => (float[] y)
  <int64[1] one = {{1}}, int64 back = {{-1}}, int64 zero = {{0}}, int64 step = {{1}}> {{
  n = Shape <start = 1, end = 2> (x)  single = Equal (n, one)
  t = If ({test}) <then_branch = a () => (float[] p) {{ p = ReduceSum <keepdims = 0> (x, one) }},
    else_branch = b () => (float[] q) {{ q = Identity (x) }}>
  r = Relu (t)  {rest} }}"""


@pytest.mark.parametrize("test", ["single", "flag"])
def test_a_later_node_settles_the_rank(test):
    model = parse(SQUEEZE.format(test=test, rest="y = Gemm <transB = 1> (r, w)"))
    shapes = infer_and_run(model, {"N": [2], "C": [1]})
    assert shown(shapes, "t", "r", "y") == ["(N, 4)", "(N, 4)", "(N, 6)"]
    assert (str(shapes.conditions), shapes.lost_at) == (
        "(C == 1,)" if test == "single" else "()",
        None,
    )


def test_both_ranks_may_lead_to_one_shape():
    rest = """s = Shape (r)  d = Gather (s, back)  k = Range (zero, d, step)
      y = Flatten <axis = -1> (r)"""
    model = parse(SQUEEZE.format(test="single", rest=rest))
    shapes = infer_and_run(model, {"N": [2], "C": [1, 3]})
    assert shown(shapes, "r", "k") == ["None", "(4,)"]
    assert [shapes["y"].subs(N=2, C=c).shape for c in (1, 3)] == [(2, 4), (6, 4)]
    assert shapes.conditions == ()


def test_a_node_that_takes_neither_rank_is_an_error():
    model = parse(SQUEEZE.format(test="flag", rest="y = DepthToSpace <blocksize = 2> (r)"))
    with pytest.raises(opgen.ShapeError, match="DepthToSpace"):
        opgen.infer_model(model)
