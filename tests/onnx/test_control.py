import pytest

import opgen
from tests.onnx.graphs import infer_and_run, parse, shown

BRANCHES = """
  y = If (c) <
    then_branch = a () => (float[] p) { p = Concat <axis=0> (x, x) },
    else_branch = b () => (float[] q) { q = Identity (x) }>
"""
FIRST_DIM = "s = Shape <end=1> (x)  n = Squeeze (s)"


def test_if_on_data_keeps_what_the_branches_agree_on():
    model = parse(f"g (float[N,3] x, bool c) => (float[] y) {{ {BRANCHES} }}")
    shapes = infer_and_run(model, {"N": [1, 4]}, c=[True, False])
    assert shapes["y"] == opgen.Tensor((None, 3), "float32")
    assert opgen.infer_model(model, {"N": 2})["y"].bounds == ((2, 4), (3, 3))
    assert "If" in shapes.lost_at


def test_if_on_a_dim_is_a_formula():
    model = parse(
        f"g (float[N,3] x) => (float[] y) <int64 k = {{2}}> "
        f"{{ {FIRST_DIM} c = Greater (n, k) {BRANCHES} }}"
    )
    shapes = infer_and_run(model, {"N": [1, 2, 3]})
    assert [shapes["y"].subs(N=n).shape for n in (2, 3)] == [(2, 3), (6, 3)]


def test_if_with_branches_of_different_ranks_has_an_unknown_rank():
    model = parse("""g (float[2,3] x, bool c) => (float[] y) <int64[1] flat = {6}> {
      y = If (c) <then_branch = a () => (float[] p) { p = Reshape (x, flat) },
                  else_branch = b () => (float[] q) { q = Identity (x) }> }""")
    assert infer_and_run(model, {}, c=[True, False])["y"] == opgen.Tensor(None, "float32")


HALVING = """g (float[N] x{inputs}) => (float[] y) <int64[2] pairs = {{-1, 2}}, int64 k = {{4}}> {{
  s = Shape (x)  n = Squeeze (s)  {test}
  y = If (c) <then_branch = a () => (float[] p) {{ p = Reshape (x, pairs) }},
              else_branch = b () => (float[] q) {{ q = Flatten <axis=1> (x) }}> }}"""


def test_a_branch_sets_conditions_only_where_it_is_taken():
    shapes = opgen.infer_model(parse(HALVING.format(inputs="", test="c = Greater (n, k)")))
    assert [n for n in range(1, 11) if n in opgen.solve(shapes)["N"]] == [1, 2, 3, 4, 6, 8, 10]
    assert opgen.infer_model(parse(HALVING.format(inputs=", bool c", test=""))).conditions == ()


def test_a_branch_that_must_fail_is_an_error_only_if_it_is_taken():
    on_data = parse(HALVING.format(inputs=", bool c", test=""))
    assert opgen.infer_model(on_data, {"N": 7})["y"].shape == (7, 1)
    on_size = parse(HALVING.format(inputs="", test="c = Greater (n, k)"))
    with pytest.raises(opgen.ShapeError, match=r"If node .* > then_branch > the Reshape node"):
        opgen.infer_model(on_size, {"N": 7})


def test_what_a_branch_learns_does_not_outlive_it():
    model = parse("""g (float[N] x, float[3] w, bool c) => (float[] z) {
      y = If (c) <then_branch = a () => (float[] p) { p = MatMul (x, w) },
                  else_branch = b () => (float[] q) { q = MatMul (w, w) }>
      z = MatMul (x, w) }""")
    (condition,) = opgen.infer_model(model).conditions
    assert (str(condition), condition.origin) == ("N == 3", "the MatMul node that makes 'z'")


def loop(trips, test, body, inputs="", before=""):
    return parse(f"""g (float[N,3] x{inputs}) => (float[] y, float[] all)
      <int64 zero = {{0}}, int64 three = {{3}}, int64 many = {{1000}}, bool yes = {{1}},
       float[1,3] row = {{1, 2, 3}}> {{
      {FIRST_DIM} {before}
      y, all = Loop ({trips}, {test}, x) <body = b (int64 i, bool go, float[] v)
          => (bool more, float[] w, float[] item) {{ {body} item = Identity (row) }}> }}""")


KEEP = "more = Identity (go)  w = Relu (v)"
GROW = "more = Identity (go)  w = Concat <axis=0> (v, row)"
DOUBLE = "more = Identity (go)  w = Concat <axis=0> (v, v)"


@pytest.mark.parametrize(
    ("trips", "test", "body", "expected"),
    [
        ("three", "yes", KEEP, ["(N, 3)", "(3, 1, 3)"]),
        ("n", "", KEEP, ["(N, 3)", "(N, 1, 3)"]),
        ("three", "yes", DOUBLE, ["(8*N, 3)", "(3, 1, 3)"]),
        ("many", "yes", GROW, ["(N + 1000, 3)", "(1000, 1, 3)"]),
        ("n", "yes", GROW, ["(2*N, 3)", "(N, 1, 3)"]),
        ("n", "yes", DOUBLE, ["(None, 3)", "(N, 1, 3)"]),
        ("zero", "yes", DOUBLE, ["(N, 3)", "(0, 1, 3)"]),
        (
            "",
            "yes",
            "more = Less (i, three)  w = Concat <axis=0> (v, v)",
            ["(16*N, 3)", "(4, 1, 3)"],
        ),
        ("many", "yes", "more = Less (i, n)  w = Relu (v)", ["(N, 3)", "(min(N + 1, 1000), 1, 3)"]),
        ("n", "yes", "more = Identity (go)  w = Transpose (v)", ["(None, None)", "(N, 1, 3)"]),
        ("n", "yes", "more = Identity (go)  w = Identity (row)", ["(1, 3)", "(N, 1, 3)"]),
    ],
)
def test_loop(trips, test, body, expected):
    shapes = infer_and_run(loop(trips, test, body), {"N": [1, 2, 3, 5]})
    assert shown(shapes, "y", "all") == expected


@pytest.mark.parametrize("body", [KEEP, GROW, DOUBLE, "more = Identity (go) w = Identity (row)"])
def test_loop_that_data_may_skip_or_end(body):
    model = loop("m", "c", body, inputs=", int64 m, bool c")
    shapes = infer_and_run(model, {"N": [1, 4]}, m=[-1, 0, 1, 3], c=[True, False])
    assert shown(shapes, "y", "all") == ["(N, 3)" if body is KEEP else "(None, 3)", "(None, 1, 3)"]


def test_loop_that_may_stop_early_has_bounds():
    body = "t = ReduceSum <keepdims=0> (v)  more = Cast <to=9> (t)  w = Relu (v)"
    shapes = infer_and_run(loop("three", "yes", body), {"N": [2]}, x=[0, 1])
    assert shapes["all"].bounds[0] == (1, 3)


def test_loop_does_not_take_a_carried_value_for_a_constant():
    model = parse("""g (int64 m) => (float[] y)
      <int64[1] one = {1}, bool yes = {1}, float f = {0}> {
      k = Loop (m, yes, one) <body = b (int64 i, bool go, int64[1] v) => (bool more, int64[1] w) {
        more = Identity (go)  w = Add (v, one) }>
      y = Expand (f, k) }""")
    assert infer_and_run(model, {}, m=[0, 1, 4])["y"].shape == (None,)


def test_loop_whose_rank_grows():
    model = parse("""g (float[2] x, int64 m) => (float[] y) <int64[1] front = {0}, bool yes = {1}> {
      y = Loop (m, yes, x) <body = b (int64 i, bool go, float[] v) => (bool more, float[] w) {
        more = Identity (go)  w = Unsqueeze (v, front) }> }""")
    assert opgen.infer_model(model)["y"] == opgen.Tensor(None, "float32")


def test_loop_body_that_must_fail():
    body = "more = Identity (go)  w = MatMul (v, row)"
    with pytest.raises(opgen.ShapeError, match="body > the MatMul node"):
        opgen.infer_model(loop("three", "yes", body))
    assert shown(opgen.infer_model(loop("m", "yes", body, ", int64 m")), "y") == ["(N, 3)"]


def test_deeply_nested_loops_end():
    body = "w0 = Concat <axis=0> (v0, v0)"
    for k in range(1, 16):
        body = f"""w{k} = Loop (m, yes, v{k}) <body = b (int64 i{k}, bool go{k}, float[] v{k - 1})
          => (bool more{k}, float[] w{k - 1}) {{ more{k} = Identity (go{k}) {body} }}>"""
    model = parse(f"g (float[2] v15, int64 m) => (float[] w15) <bool yes = {{1}}> {{ {body} }}")
    assert opgen.infer_model(model)["w15"].shape in (None, (None,))


SCAN = """g (float[B,2] h, float[B,T,2] x, float[U,B] k) => (float[] last, float[] all) {
  last, all = Scan (h, x, k) <num_scan_inputs = 2, scan_input_axes = [-2, 0],
      scan_output_axes = [-1],
      body = b (float[] v, float[] a, float[] c) => (float[] w, float[] o) {
    w = Add (v, a)  o = Concat <axis=1> (w, a) }> }"""


def test_scan():
    shapes = opgen.infer_model(parse(SCAN))
    assert shown(shapes, "last", "all") == ["(B, 2)", "(B, 4, T)"]
    assert [str(condition) for condition in shapes.conditions] in (["T == U"], ["U == T"])
    infer_and_run(parse(SCAN.replace("U,B", "T,B")), {"B": [1, 3], "T": [1, 5]})
    with pytest.raises(opgen.ShapeError, match=r"Scan node .* 4 and 5 must be the same"):
        opgen.infer_model(parse(SCAN), {"T": 4, "U": 5})


@pytest.mark.parametrize("trips", [1, 2, 3])
def test_loop_with_one_turn_left(trips):
    model = parse(f"""g (float[N,4] x) => (float[] y)
      <int64 most = {{{trips}}}, int64 ten = {{10}}, bool yes = {{1}}> {{
      y = Loop (most, yes) <body = b (int64 i, bool c) => (bool more, float[] s) {{
        more = Less (i, ten)  s = Relu (x) }}> }}""")
    shape = infer_and_run(model, {"N": [1, 3]})["y"].subs(N=3).shape
    assert shape == (trips, 3, 4)


@pytest.mark.parametrize("body", [KEEP, GROW, DOUBLE])
def test_a_loop_that_loses_a_dim_is_named(body):
    shapes = opgen.infer_model(loop("m", "yes", body, inputs=", int64 m"))
    assert shapes.lost_at == "the Loop node that makes 'y'"


def test_a_scan_is_not_blamed_for_an_unknown_dim_of_its_input():
    assert (
        opgen.infer_model(parse(SCAN.replace("B,T", "B,?").replace("U,B", "?,B"))).lost_at is None
    )


def test_an_error_shows_no_private_name():
    model = parse(
        "g (float[?,3,?] x) => (float[] y) <int64[2] s = {-1, -1}> { y = Reshape (x, s) }"
    )
    model.graph.node[0].name = "?1"
    with pytest.raises(opgen.ShapeError, match=r"(?s)node '\?1'.*Tensor\(\(\?, 3, \?\),"):
        opgen.infer_model(model)
