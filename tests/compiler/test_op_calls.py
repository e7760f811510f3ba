import pytest

from opgen import ShapeError, Tensor
from tests.compiler.compiling import compiled, function, marked, mistakes, shape_function

AB = "inputs: {a: {}, b: {}}\n"


def test_a_call_gives_the_shape_and_the_checks_of_its_op():
    shape = shape_function(AB + "outputs:\n  y: onnx.MatMul(a, b).shape")
    assert shape((7, 2, 3), (3, 5)) == (7, 2, 5)
    assert shape((None, 3), (None, 5)) == (None, 5)
    assert shape(("N", 3), (3, "M")) == "(N, M)"
    with pytest.raises(ShapeError, match=r"in onnx\.MatMul, "):
        shape((2, 3), (4, 5))


def test_dtypes_are_checked_unless_only_shapes_are_passed():
    a, b = Tensor((2, 3), "int8"), Tensor((3, 4), "int8")
    with pytest.raises(ShapeError, match="the dtype of A must be one of"):
        function(AB + "outputs:\n  y: onnx.MatMul(a, b).shape")(a, b)
    assert function(AB + "outputs:\n  y: onnx.MatMul(a.shape, b.shape).shape")(a, b)[0].shape == (
        2,
        4,
    )
    with pytest.raises(ShapeError, match="must all have the dtype float32, not float16"):
        function(AB + "outputs:\n  y: onnx.Add(a, b).shape")(
            Tensor((1,), "float32"), Tensor((1,), "float16")
        )


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("onnx.Transpose(onnx.MatMul(a, b), perm=(1, 0)).shape", (4, 2)),
        ("onnx.Reshape(a, tensor(value=(-1, 1))).shape", (6, 1)),
        ("onnx.Concat(a, (2, 9), a.shape, axis=1).shape", (2, 15)),
        ("onnx.TopK(a, tensor(value=(2,))).Indices.shape", (2, 2)),
        ("onnx.TopK(b, tensor(value=(2,)), axis=0)[0].shape", (2, 4)),
        ("onnx.Split(b, axis=1, num_outputs=2)[1].shape", (3, 2)),
        ("onnx.Unsqueeze(a, axes=(0,), opset=11).shape", (1, 2, 3)),
        ("onnx.Add(a, 1.0).shape", (2, 3)),
        ("onnx.MatMul(a, a).shape if a.rank == 3 else (onnx.MatMul(a, b).rank,)", (2,)),
    ],
)
def test_arguments_and_outputs(formula, expected):
    assert shape_function(AB + f"outputs:\n  y: {formula}")((2, 3), (3, 4)) == expected


def test_optional_things_are_passed_on():
    shape = shape_function("""
        attrs: {step: {type: ints, optional: true}}
        inputs: {x: {}, w: {}, bias: {optional: true}}
        let:
          conv: onnx.Conv(x, w, bias, strides=step)
        outputs:
          y: {shape: conv.shape, dtype: conv.dtype}
    """)
    assert shape((1, 3, 9), (4, 3, 3)) == (1, 4, 7)
    assert shape((1, 3, 9), (4, 3, 3), (4,), step=[2]) == (1, 4, 4)
    with pytest.raises(ShapeError, match=r"in onnx\.Conv, B"):
        shape((1, 3, 9), (4, 3, 3), (5,))


def test_a_requirement_may_be_a_call():
    shape = shape_function("""
        inputs: {a: {}, b: {optional: true}}
        require:
          - not given(b) or onnx.MatMul(a, b)
        outputs: {y: a.shape}
    """)
    assert shape((2, 3)) == shape((2, 3), (3, 1)) == (2, 3)
    with pytest.raises(ShapeError, match=r"onnx\.MatMul"):
        shape((2, 3), (2, 1))


def test_cases_functions_and_variadic_inputs():
    text = """
        inputs: {xs: {variadic: true}}
        cases:
          - when: len(xs) == 2
            let: {z: "product(xs[0], xs[1])"}
          - let: {z: "onnx.Concat(*xs, axis=0)"}
        outputs: {y: z.shape}
    """
    shape = shape_function(text, "functions:\n  product(a, b): onnx.MatMul(a, b)")
    assert shape((2, 3), (3, 4)) == (2, 4)
    assert shape((2, 3), (1, 3), (4, 3)) == (7, 3)


@pytest.mark.parametrize(
    ("formula", "place", "words"),
    [
        ("onnx.MatMull(a, b).shape", "onnx.MatMull(a, b)", "no op `onnx.MatMull`"),
        ("onx.MatMul(a, b).shape", "onx.MatMul(a, b)", "no namespace `onx`"),
        ("onnx.MatMul(a).shape", "onnx.MatMul(a)", "needs `B`"),
        ("onnx.Relu(a, b).shape", "b", "no further input"),
        ("onnx.Softmax(a, axes=1).shape", "axes=1", "no attribute `axes`"),
        ("onnx.Reshape(a, (3, 2)).shape", "(3, 2)", "needs its elements"),
        ("onnx.TopK(a, b).shape", "onnx.TopK(a, b)", "gives Values, Indices"),
        ("(onnx.Relu(a).rank for d in a.shape)", "onnx.Relu(a)", "inside a loop"),
        ("test.Op(a, b).shape", "test.Op(a, b)", "cannot call itself"),
    ],
)
def test_mistakes(formula, place, words):
    (found,) = mistakes(AB + f"outputs:\n  y: {formula}")
    assert (marked(found), words in found.message) == (place, True), found.message


def test_since_and_opset_tests_start_versions():
    text = """
        attrs: {times: {type: int, default: 2, since: 3}}
        inputs: {x: (N), extra: {shape: (M), optional: true, since: 5}}
        outputs:
          y: (N * times + (M if given(extra) else 0) + (opset >= 7),)
    """
    rules = compiled(text).rules
    names = [(rule.since, rule.signature.order) for rule in rules]
    later = ("x", "extra", "times")
    assert names == [(1, ("x",)), (3, ("x", "times")), (5, later), (7, later)]
    assert shape_function(text)((4,), (1,), times=3) == (14,)
    (found,) = mistakes(text.replace("default: 2, ", ""))
    assert "needs a `default`" in found.message
