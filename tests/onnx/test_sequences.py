"""Sequences, optionals and maps in a model, held against onnxruntime."""

import pickle

import pytest

import opgen
from opgen.onnx.report import as_json
from tests.onnx.graphs import infer_and_run, parse, shown

NUMBERS = """<int64 zero = {0}, int64 one = {1}, int64 back = {-1}, int64 four = {4}, bool go = {1},
  int64[1] first = {0}>"""


def graph(inputs, nodes, **options):
    return parse(f"g ({inputs}) => (float[] y) {NUMBERS} {{ {nodes} }}", **options)


def test_listed_items_keep_their_own_shapes():
    model = graph(
        "float[N,3] a, float[M] b",
        """s = SequenceConstruct (a, b)  t = SequenceInsert (s, b, zero)  u = SequenceErase (t)
        same = Identity (u)  y = SequenceAt (same, back)  z = SequenceAt (u, zero)
        n = SequenceLength (t)  r = Range (zero, n, one)""",
    )
    shapes = infer_and_run(model, {"N": [2], "M": [5]})
    assert shown(shapes, "y", "z", "r") == ["(N, 3)", "(M,)", "(3,)"]
    assert repr(shapes["t"]) == "seq(float32) [(M,), (N, 3), (M,)]"
    assert [x.shape for x in shapes.subs(N=2, M=5)["u"].items] == [(5,), (2, 3)]
    assert shapes["u"].subs(N=2, M=5) == pickle.loads(pickle.dumps(shapes)).subs(N=2, M=5)["u"]
    assert (shapes["u"].shape, shapes.lost_at) == (None, None)


def test_a_long_sequence_keeps_equal_neighbours_as_one_run():
    items = ["a"] * 70 + ["b"] + ["a"] * 70
    inserts = " ".join(f"s{i + 1} = SequenceInsert (s{i}, {x})" for i, x in enumerate(items))
    model = graph(
        "float[N,3] a, float[M,3] b",
        f"""s0 = SequenceEmpty ()  {inserts}  y = ConcatFromSequence <axis = 0> (s141)
        at = Constant <value_int = 70> ()  odd = SequenceAt (s141, at)
        z = SequenceAt (s141, back)  stack = ConcatFromSequence <axis = 0, new_axis = 1> (s70)""",
    )
    shapes = infer_and_run(model, {"N": [2], "M": [5]})
    assert shown(shapes, "y", "odd", "z") == ["(M + 140*N, 3)", "(M, 3)", "(N, 3)"]
    assert shown(shapes, "stack") == ["(70, N, 3)"]
    assert len(shapes["s141"].items) == 141 and len(shapes["s141"].runs) <= 64


def test_parts_of_a_named_dim():
    model = graph(
        "float[N,3] x",
        """s = SplitToSequence (x, four)  y = SequenceAt (s, zero)  z = SequenceAt (s, back)
        whole = ConcatFromSequence <axis = 0> (s)  rest = SequenceErase (s)
        rows = SplitToSequence <keepdims = 0> (x)
        turned = ConcatFromSequence <axis = 1, new_axis = 1> (rows)""",
    )
    shapes = infer_and_run(model, {"N": [1, 4, 5, 11]})
    assert shown(shapes, "y", "whole", "turned") == ["(min(N, 4), 3)", "(N, 3)", "(3, N)"]
    assert [shapes["z"].subs(N=n).shape[0] for n in (1, 4, 5, 11)] == [1, 4, 1, 3]
    assert (str(shapes["s"].length), shapes["s"].items) == ("(N + 3)//4", None)
    assert shapes["s"].item.shape == (None, 3)
    assert as_json(shapes)["tensors"]["rows"]["item"] == {"shape": [3], "dtype": "float32"}


def test_parts_of_one_size_keep_it_and_the_number_that_fills_them():
    """PyTorch's repeat_interleave cuts the repeats of each row so."""
    model = graph(
        "float[N,3] x",
        """n = Shape <end = 1> (x)  ones = ConstantOfShape <value = int64[1] {1}> (n)
        repeats = Expand (four, n)  rows = SplitToSequence (x, ones)
        counts = SplitToSequence (repeats, ones)  y = SequenceAt (rows, back)
        count = SequenceAt (counts, back)  z = ConstantOfShape (count)""",
    )
    shapes = infer_and_run(model, {"N": [1, 5]})
    assert shown(shapes, "y", "z") == ["(1, 3)", "(4,)"]


FILLED = """n = Size (steps)  start = SequenceConstruct (head)
  s = Loop (n, go, start)
   <body = b (int64 i, bool c, seq(float[]) held) => (bool d, seq(float[]) more) {{
    d = Identity (c)  {item}  more = SequenceInsert (held, item) }}>
  y = ConcatFromSequence <axis = 0> (s)  a = SequenceAt (s, zero)  z = SequenceAt (s, back)"""


def test_a_loop_fills_a_sequence():
    inputs = "float[H,3] head, float[N,3] x, float[T] steps"
    model = graph(inputs, FILLED.format(item="item = Neg (x)"))
    shapes = infer_and_run(model, {"H": [1], "N": [2], "T": [1, 2, 300]})
    assert shown(shapes, "y", "a", "z") == ["(H + N*T, 3)", "(H, 3)", "(N, 3)"]


def test_items_that_differ_from_turn_to_turn_share_no_dim():
    item = "end = Unsqueeze (i, first)  item = Slice (x, first, end)"
    model = graph("float[H,3] head, float[N,3] x, float[T] steps", FILLED.format(item=item))
    shapes = infer_and_run(model, {"H": [1], "N": [4], "T": [1, 3, 6]})
    assert shown(shapes, "y", "a") == ["(None, 3)", "(H, 3)"]


@pytest.mark.parametrize("test", ["Identity (flag)", "Greater (n, four)"])
def test_a_branch_adds_an_item(test):
    model = graph(
        "float[N,3] x, bool flag",
        f"""n = Size (x)  c = {test}  s = SequenceConstruct (x)
        t = If (c) <then_branch = a () => (seq(float[]) p) {{ p = SequenceInsert (s, x) }},
          else_branch = b () => (seq(float[]) q) {{ q = Identity (s) }}>
        y = SequenceAt (t, back)  z = ConcatFromSequence <axis = 0, new_axis = 1> (t)""",
    )
    shapes = infer_and_run(model, {"N": [1, 2]}, flag=[False, True])
    assert shown(shapes, "y") == ["(N, 3)"]
    assert shapes["z"].subs(N=2).bounds[0] == ((1, 2) if "flag" in test else (2, 2))


def test_unbind_as_pytorch_exports_it():
    model = graph(
        "float[N,3] x", "s = SplitToSequence <keepdims = 0> (x, one)  y = SequenceAt (s, back)"
    )
    assert infer_and_run(model, {"N": [1, 2]})["y"].shape == (3,)


def test_a_body_is_mapped_over_a_sequence():
    model = graph(
        "float[N,3] x, float[M] v",
        """rows = SplitToSequence (x)  pair = SequenceConstruct (x, v)
        s = SequenceMap (rows, v) <body = b (float[] r, float[] w) => (float[] o) {
          t = Transpose (r)  o = Mul (t, w) }>
        twice = SequenceMap (pair)
          <body = b (float[] e) => (float[] f) { f = Concat <axis = 0> (e, e) }>
        y = ConcatFromSequence <axis = 0> (s)  z = SequenceAt (twice, one)""",
    )
    shapes = infer_and_run(model, {"N": [1, 3], "M": [2]})
    assert shown(shapes, "y", "z") == ["(3*N, M)", "(2*M,)"]


def test_the_items_of_an_input_share_only_what_is_declared():
    model = graph(
        "seq(float[?,C]) s",
        "y = SequenceAt (s, zero)  z = SequenceAt (s, one)  again = SequenceAt (s, zero)",
    )
    shapes = opgen.infer_model(model, {"C": 3}, name_unknowns=True)
    assert shown(shapes, "y", "z", "again") == ["(u0, 3)", "(u1, 3)", "(u0, 3)"]
    assert shapes["s"].length is None


def test_an_optional_is_known_to_be_there_or_not():
    model = graph(
        "float[N] x, optional(float[2,N]) maybe",
        """some = Optional (x)  none = Optional <type = float[3]> ()  y = OptionalGetElement (some)
        a = OptionalHasElement (some)  b = OptionalHasElement (none)  c = OptionalHasElement (maybe)
        z = OptionalGetElement (maybe)""",
    )
    shapes = opgen.infer_model(model)
    assert [shapes[name].value for name in "abc"] == [(True,), (False,), None]
    assert shown(shapes, "y", "z") == ["(N,)", "(2, N)"]


def test_maps_are_no_loss():
    model = graph(
        "float[N,2] x, map(int64, float[]) m",
        "y = ai.onnx.ml.ZipMap <classlabels_int64s = [0, 1]> (x)",
        imports=', "ai.onnx.ml" : 3',
    )
    shapes = opgen.infer_model(model)
    assert (str(shapes["y"].length), repr(shapes["m"])) == ("N", "map(float32)")
    assert shapes.lost_at is None


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ("s = SequenceConstruct (x)  y = SequenceAt (s, one)", "position 1 is out of range"),
        ("s = SequenceEmpty ()  y = ConcatFromSequence <axis = 0> (s)", "ConcatFromSequence"),
        ("s = SequenceEmpty ()  y = SequenceErase (s)", "out of range for 0 items"),
        (
            "s = SequenceEmpty <dtype = 7> ()  y = SequenceInsert (s, x)",
            "int64 cannot take float32",
        ),
        ("y = SequenceLength (x)", "takes a sequence"),
        ("y = SequenceAt ()", "takes 2 inputs"),
        ("y = SplitToSequence (x, zero)", "at least 1"),
        ("y = SplitToSequence <axis = 2> (x)", "out of range"),
        ("o = Optional <type = float[3]> ()  y = OptionalGetElement (o)", "is empty"),
    ],
)
def test_what_cannot_run_is_refused(nodes, message):
    with pytest.raises(opgen.ShapeError, match=message):
        opgen.infer_model(graph("float[N,3] x", nodes))
