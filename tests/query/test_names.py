"""What a name stands for, how it is written, and that one text is one name."""

import ast
import itertools
import warnings

import pytest
import sympy

import opgen
from opgen import ShapeError, Tensor, solve

onnx = opgen.load().onnx
N = sympy.Symbol("N")
N0 = sympy.Symbol("N", integer=True, nonnegative=True)
MISLEADING = ["past + 1", "7", "-1", "a*b", "None", "lambda", "x if y", "a, b", "it's", "", "a\nb"]


def model(inputs, body):
    parser = pytest.importorskip("onnx.parser")
    header = '<ir_version: 10, opset_import: ["" : 18]>'
    return parser.parse_model(f"{header} g ({inputs}) => (float[] y) {{ {body} }}")


def padded(name, length=32):
    return onnx.Conv((1, 3, length), (64, 3, 5), pads=[name, name])


def channels():
    return onnx.DepthToSpace(("batch", "C", 2, 2), blocksize=2)


@pytest.mark.parametrize("name", MISLEADING)
def test_a_name_that_could_be_misread_is_quoted(name):
    y = onnx.Flatten(("batch", name), axis=0)
    for text in (repr(y.dims[1]), str(y.shape[1])):
        product = ast.parse(text, mode="eval").body
        assert {ast.unparse(product.left), ast.unparse(product.right)} == {"batch", repr(name)}
    x = Tensor((name,))
    assert repr(x) == f"Tensor(({name!r},))" and str(x.shape) == f"({name!r},)"
    assert x.shape[0].name == name and y.subs({name: 3, "batch": 2}).shape == (1, 6)


def test_quotes_reach_conditions_messages_solutions_and_latex():
    y = onnx.DepthToSpace((1, "c + 1", 2, 2), blocksize=2)
    assert repr(y.conditions) == "('c + 1' % 4 == 0,)"
    assert "'c + 1': 4, 8" in repr(solve(y))
    with pytest.raises(ShapeError, match=r"fails for 'c \+ 1' = 3"):
        y.subs({"c + 1": 3})
    for latex in (y._repr_latex_(), sympy.latex(y.shape[1])):
        assert r"\mathit{\unicode{39}c\ \unicode{43}\ 1\unicode{39}}" in latex


def test_words_need_quotes_only_in_a_formula():
    assert repr(Tensor(("batch size", "input.1_dim0"))) == "Tensor((batch size, input.1_dim0))"
    assert str(onnx.Flatten((2, "batch size"), axis=0).shape) == "(1, 2*'batch size')"


def test_a_users_symbol_is_quoted_too():
    past = sympy.Symbol("past + 1", integer=True, nonnegative=True)
    size = onnx.Flatten((2, past), axis=0).shape[1]
    assert str(size) == "2*'past + 1'" and size == 2 * past


@pytest.mark.parametrize(("a", "b"), list(itertools.permutations(["N", N, N0], 2)), ids=repr)
def test_one_text_is_one_name(a, b):
    apart = onnx.Concat(("a",), ("b",), axis=0)
    for y in (
        onnx.Concat((a,), (b,), axis=0),
        onnx.Concat(onnx.Relu((a,)), onnx.Relu((b,)), axis=0),
        apart.subs(a=a, b=b),
        apart.subs(a=a).subs(b=b),
    ):
        assert str(y.shape) == "(2*N,)" and y.subs(N=2).shape == (4,)
        with pytest.raises(ShapeError, match="N cannot be 0"):
            y.subs(N=0)
    assert onnx.Add((a,), (b,)).conditions == ()


def test_one_name_in_an_expression_and_in_conditions():
    assert repr(Tensor((N + N0,))) == "Tensor((2*N,))"
    y = onnx.Concat(onnx.DepthToSpace((1, "N", 1, 1), blocksize=2), (1, N, 2, 2), axis=1)
    assert repr(y.dims[1]) == "5*N//4" and y.conditions[0].free_symbols == {N}
    (equal,) = onnx.MatMul((1, "N"), ("M", 1)).conditions
    assert equal.subs(M=N) is True


def test_one_name_keeps_all_assumptions():
    y = onnx.Concat(("N",), (sympy.Symbol("N", even=True, nonnegative=True),), axis=0)
    assert str(solve(y)["N"]) == str(solve(Tensor(y.shape))["N"]) == "2, 4, 6, ..."
    with pytest.raises(ShapeError, match="two symbols named N have assumptions that clash"):
        onnx.Add((sympy.Symbol("N", even=True),), (sympy.Symbol("N", odd=True),))


def test_one_name_in_a_model():
    graph = model("float[N] a, float[M] b", "y = Concat <axis = 0> (a, b)")
    for shapes in (opgen.infer_model(graph, dims={"M": N}), opgen.infer_model(graph).subs(M=N)):
        assert shapes["y"].shape == (2 * N,) and shapes["a"].shape == (N,)


@pytest.mark.parametrize("name", ["p", sympy.Symbol("p"), 2 * sympy.Symbol("p")], ids=repr)
def test_a_named_pad_may_be_zero(name):
    y = padded(name)
    assert solve(y, (1, 64, 28)) == {"p": {0}} and y.conditions == ()
    assert y.subs(p=0).shape == (1, 64, 28)
    with pytest.raises(ShapeError, match="p cannot be -1: it is an integer from 0"):
        y.subs(p=-1)


def test_the_range_of_a_named_attribute_is_the_specs_and_the_rest_is_a_condition():
    assert repr(padded("p", length=1).conditions) == "(p >= 2,)"
    assert repr(padded("p", length=3).subs(p="q").conditions) == "(q >= 1,)"
    strided = onnx.Conv((1, 3, 32), (64, 3, 5), strides=["s"])
    assert strided.conditions == () and solve(strided, (1, 64, 28)) == {"s": {1}}


def test_a_named_axis_may_be_negative():
    assert solve(onnx.Softmax((2, 3, 4), axis="a")) == {"a": set(range(-3, 3))}


def test_bounds_that_are_formulas_or_absent(tmp_path):
    (tmp_path / "grow.yaml").write_text(
        "op: Grow\ninputs: {x: (N,)}\n"
        "attrs: {by: {type: int, min: -N}, any: int, unused: {type: int, min: 0}}\n"
        "outputs:\n  y: (N + by, max(any, 0))\n"
    )
    y = opgen.load(tmp_path).custom.Grow((5,), by="b", any="a", unused="u")
    assert solve(y, (0, 2))["b"] == {-5} and 0 in solve(y)["u"]
    assert y.subs(b=-2, a=-7, u=0).shape == (3, 0)
    for wrong in ({"b": -6}, {"u": -1}):
        with pytest.raises(ShapeError):
            y.subs(wrong)


def test_a_name_that_is_also_a_dim_is_at_least_one():
    for y in (padded("p", length="p"), onnx.Concat(padded("p"), (1, 64, "p"), axis=2)):
        assert len(y.shape[2].free_symbols) == 1 and 0 not in solve(y)["p"]


def test_a_symbol_in_an_attribute_keeps_its_assumptions():
    assert solve(padded(sympy.Symbol("p", positive=True)), (1, 64, 28)).status == "none"


def test_a_name_in_a_value_is_like_a_dim():
    def pads(name):
        return solve(onnx.Pad((4,), Tensor((2,), "int64", [name, name])), (4,))

    assert pads("N").status == "none" and pads(N0) == {"N": {0}}


def test_a_targets_conditions_are_kept():
    a, b = Tensor(("batch", 3, 4, 4)), channels()
    assert solve(a, b)["C"] == solve((a,), {0: b})["C"] == {12}
    unranked = onnx.Reshape(b, Tensor(None, "int64"))
    assert unranked.shape is None and str(solve(a, unranked)["C"]) == "4, 8, 12, ..."


def test_subs_warns_of_a_name_that_is_mistyped():
    y = channels()
    shapes = opgen.infer_model(model("float[C] x", "y = Relu(x)"))
    for subject in (y, y.conditions[0], shapes):
        with pytest.warns(UserWarning, match="no name c; did you mean C") as caught:
            assert repr(subject.subs(c=4)) == repr(subject)
        assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(UserWarning, match="no name btach; did you mean batch"):
        y.subs(C=4, btach=1)
    with pytest.warns(UserWarning, match="no name Z; the names are C, batch"):
        y.subs(Z=1)


def test_subs_takes_spare_names_quietly():
    with warnings.catch_warnings(action="error"):
        assert channels().subs(C=4, c=5, H=2).shape[1] == 1
        assert channels().conditions[0].subs(batch=1) == channels().conditions[0]
        assert Tensor((2,)).subs(H=2) == Tensor((2,))
