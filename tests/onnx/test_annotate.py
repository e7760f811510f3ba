import numpy as np
import onnx
import onnxruntime
import pytest

import opgen
from opgen.onnx.annotate import annotate
from tests.onnx.graphs import parse


def saved(text, dims=None, **options):
    model = parse(text, **options)
    annotate(model, opgen.infer_model(model, dims))
    onnx.checker.check_model(model, full_check=True)
    return model


def declared(values):
    return {value.name: dims_of(value.type) for value in values}


def dims_of(kind):
    return [
        getattr(dim, which) if (which := dim.WhichOneof("value")) else None
        for dim in kind.tensor_type.shape.dim
    ]


def run(model, *shape):
    session = onnxruntime.InferenceSession(model.SerializeToString())
    return session.run(None, {"x": np.ones(shape, np.float32)})[0].tolist()


@pytest.mark.parametrize(
    "first", ["Identity (x)", "Reshape <allowzero = 1> (x, target)"], ids=["plain", "reshaped"]
)
def test_a_saved_shape_holds_at_a_size_of_0(first):
    model = saved(f"""g (float[P,4] x) => (int64[2] z) <int64[1] last = {{-1}}> {{
      p = Shape <end = 1> (x)  target = Concat <axis = 0> (p, last)
      r = {first}  y = Slice (r, last, p)  z = Shape (y) }}""")
    assert declared(model.graph.value_info)["y"] == ["min(P, 1)", 4]
    assert [run(model, p, 4) for p in (0, 1, 3)] == [[0, 4], [1, 4], [1, 4]]


def test_branches_are_filled_in():
    text = """g (float[N,3] x, bool c) => (float[1,3] y) { y = If (c) <
      then_branch = a () => (float[1,3] p) <float[1,3] r> { r = Relu (x)  p = Neg (r) },
      else_branch = b () => (float[1,3] q) { q = Abs (x) }> }"""
    then, otherwise = (proto.g for proto in saved(text, {"N": 4}).graph.node[0].attribute)
    values = [*then.value_info, *then.output, *otherwise.output]
    assert declared(values) == {"r": [4, 3], "p": [4, 3], "q": [4, 3]}


def test_a_body_declares_what_holds_in_every_turn():
    text = """g (float[N,3] x) => (float[?,?] y) <int64 three = {3}> {
      y = Loop (three, , x) <body = b (int64 i, bool c, float[N,3] v) => (bool d, float[2,3] w) {
        d = Identity (c)  r = Relu (x)  w = Concat <axis = 0> (v, r) }> }"""
    model = saved(text, {"N": 4})
    body = model.graph.node[0].attribute[0].g
    found = declared([*body.input, *body.value_info, *body.output])
    assert [found[name] for name in "vrw"] == [[None, 3], [4, 3], [None, 3]]
    assert len(run(model, 4, 3)) == 16


def test_a_function_declares_what_holds_in_every_call():
    text = """g (float[N,3] x, float[2,3] w) => (float[?,?] y, float[?,?] z) {
        y = my.F (x)  z = my.F (w) }
      <domain: "my", opset_import: ["" : 21]>
      F (a) => (b) <float[1,3] r> { r = Relu (a)  b = Neg (r) }"""
    for n, expected in [(2, [2, 3]), (4, [None, 3])]:
        model = saved(text, {"N": n}, imports=', "my" : 1')
        assert declared(model.functions[0].value_info) == {"r": expected}


def test_a_size_reaches_the_dims_of_a_sequence():
    text = "g (float[N] x) => (seq(float[N]) y) { y = SequenceConstruct (x) }"
    model = saved(text, {"N": 4})
    assert dims_of(model.graph.output[0].type.sequence_type.elem_type) == [4]


SQUEEZE = """g (float[N,3] x, bool given) => (float[?] y)
  <int64[1] front = {{0}}, int64[1] one = {{1}}> {{
  n = Shape <end = 1> (x)  single = Equal (n, one)
  y = If ({test}) <then_branch = a () => (float[] p) {{ p = Squeeze (x, front) }},
    else_branch = b () => (float[] q) {{ q = ReduceSum <keepdims = 0> (x, front) }}> }}"""


def test_a_branch_that_would_fail_but_is_never_taken_does_not_stop_the_model():
    text = SQUEEZE.format(test="single").replace(", bool given", "")
    assert run(saved(text, {"N": 4}), 4, 3) == [4, 4, 4]


def test_a_branch_that_must_fail_and_may_be_taken_is_reported():
    text = SQUEEZE.format(test="given")
    with pytest.warns(UserWarning, match=r"(?s)may not load.*then_branch > the Squeeze"):
        saved(text, {"N": 4})
    text = text.replace("p = Squeeze (x, front)", "p = MatMul (x, x)")
    with pytest.raises(opgen.ShapeError, match=r"(?s)cannot be saved.*then_branch > the MatMul"):
        saved(text, {"N": 4})


def test_no_shape_is_saved_that_would_show_a_failing_branch_to_a_runtime():
    text = SQUEEZE.format(test="given").replace("N,3", "2,3")
    with pytest.warns(UserWarning, match=r"(?s)no shapes are saved.*then_branch > the Squeeze"):
        assert saved(text) == parse(text)


def test_a_saved_shape_does_not_rest_on_its_own_node_refusing_0():
    model = saved("""g (float[P,4] x) => (int64[2] z) <int64[1] last = {-1}, int64[1] end = {9}> {
      y = Slice (x, last, end)  n = Shape <end = 1> (y)  target = Concat <axis = 0> (n, last)
      r = Reshape <allowzero = 1> (y, target)  z = Shape (r) }""")
    assert [run(model, p, 4) for p in (0, 2)] == [[0, 4], [1, 4]]
