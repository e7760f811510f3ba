import pytest

import opgen
from opgen import ShapeError
from tests.onnx.graphs import parse, shown

HEADER = '<domain: "my", opset_import: ["" : 21, "my" : 1]>'
TWICE = "t = my.F{0} (x)  y = my.F{0} (t)"
IN_BRANCHES = """c = Constant <value = bool {{1}}> ()  y = If (c) <
  then_branch = a () => (float[] p) {{ p = my.F{0} (x) }},
  else_branch = b () => (float[] q) {{ q = my.F{0} (x) }}>"""


def chain(levels, body=TWICE, main="y = my.F{0} (x)", first="y = Relu (x)"):
    """Each function has `body`, which calls the one before it."""
    bodies = [first, *(body.format(level) for level in range(levels))]
    functions = (f"{HEADER} F{n} (x) => (y) {{ {text} }}" for n, text in enumerate(bodies))
    graph = f"g (float[N] x) => (float[] y) {{ {main.format(levels)} }}"
    return parse("\n".join([graph, *functions]), imports=', "my" : 1')


def test_a_few_doublings_are_inferred():
    assert shown(opgen.infer_model(chain(6)), "y") == ["(N,)"]


@pytest.mark.parametrize("body", [TWICE, IN_BRANCHES])
def test_too_many_are_refused_before_any_node_is_inferred(body):
    with pytest.raises(ShapeError, match="the limit of 2,000,000 nodes"):
        opgen.infer_model(chain(40, body, first="y = Relu (nowhere)"))


def test_a_graph_that_is_passed_to_a_function_counts_for_each_use():
    body = "y = my.Both <g = a () => (float[] p) {{ p = my.F{0} (x) }}> (x)"
    model = chain(30, body, first="y = Relu (nowhere)")
    both = "y = If (x) <then_branch: graph = @g, else_branch: graph = @g>"
    other = parse(f"g () => () {{}} {HEADER} Both <g> (x) => (y) {{ {both} }}")
    model.functions.extend(other.functions)
    with pytest.raises(ShapeError, match="the limit of 2,000,000 nodes"):
        opgen.infer_model(model)


def test_deep_calls_are_refused():
    with pytest.raises(ShapeError, match="more than 100 deep"):
        opgen.infer_model(chain(2000, "y = my.F{0} (x)"))


def test_a_loop_over_a_large_function_is_not_followed_turn_by_turn(monkeypatch):
    monkeypatch.setattr("opgen.onnx.walk._MOST_REPEATED_NODES", 100)
    infer, calls = opgen.onnx.spec_call.SpecCall.infer, []
    monkeypatch.setattr(
        "opgen.onnx.spec_call.SpecCall.infer", lambda *a: calls.append(a) or infer(*a)
    )
    loop = """n = Constant <value = int64 {{200}}> ()
      y = Loop (n, , x) <body = b (int64 i, bool c, float[] s) => (bool d, float[] r) {{
        d = Identity (c)  t = my.F{0} (x)  r = Concat <axis = 0> (s, t) }}>"""
    assert shown(opgen.infer_model(chain(5, main=loop)), "y") == ["(201*N,)"]
    assert len(calls) < 10 * 2**5
