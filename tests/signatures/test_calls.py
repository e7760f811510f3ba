"""What a call may pass, and what it gets back."""

import pickle

import numpy as np
import pytest

from opgen import ShapeError, Tensor
from tests.compiler.compiling import function, shape_function


def of(dtype, *dims):
    return Tensor(dims, dtype)


def test_an_enum_is_a_word_or_its_code(kit):
    assert kit.Loss((4, 3), reduction="none") == kit.Loss((4, 3), reduction=2)
    assert kit.Loss((4, 3), reduction=np.int64(0)).shape == ()
    with pytest.raises(ShapeError, match=r"one of 0 \('sum'\), 1 \('mean'\), 2 \('none'\), not 3"):
        kit.Loss((4, 3), reduction=3)
    with pytest.raises(ShapeError, match="must be a string, not True"):
        kit.Loss((4, 3), reduction=True)


@pytest.mark.parametrize(
    ("start", "end", "shape", "dtype"),
    [(0, 5, (5,), "int64"), (0, 4.5, (5,), "float32"), (False, True, (1,), "bool")],
)
def test_a_number_keeps_its_kind(kit, start, end, shape, dtype):
    assert kit.Arange(start=start, end=end) == Tensor(shape, dtype)


def test_a_number_may_be_unknown_or_a_name(kit):
    assert kit.Arange(start=0, end=None) == Tensor((None,))
    assert kit.Arange(start=0, end="n").subs(n=7) == of("int64", 7)
    assert kit.Loss(of("float32", 2, 2), scale=1j).dtype is None


def test_one_number_stands_for_a_list(kit):
    assert kit.Window((3, 9, 12), kernel=3) == kit.Window((3, 9, 12), kernel=[3, 3])
    assert kit.Window((3, 9), kernel=3, stride=1, pad=4, zoom=2).shape == (2, 8, 7)
    assert kit.Window((3, 9), kernel="k", stride=1).subs(k=2).shape == (2, 0, 8)
    assert kit.Window(Tensor(None), kernel=3).shape is None
    with pytest.raises(ShapeError, match="at most 9, but kernel = 10"):
        kit.Window((3, 20), kernel=10)
    with pytest.raises(ShapeError, match="the length of kernel must be"):
        kit.Window((3, 9, 12), kernel=[3])


def test_lists_whose_lengths_need_each_other_take_no_single_number():
    shape = shape_function("""
        attrs: {a: {type: ints, len: len(b)}, b: {type: ints, len: len(a)}}
        outputs: {y: {shape: "(*a, *b)", dtype: bool}}
    """)
    assert shape(a=[1], b=[2]) == (1, 2)
    with pytest.raises(ShapeError, match="must be a list"):
        shape(a=1, b=2)


def test_a_default_that_is_a_formula_is_checked(kit):
    assert kit.Window((3, 8), kernel=[4]).shape == (2, 0, 2)
    with pytest.raises(ShapeError, match="depth must be at least 0, but it is -1"):
        kit.Window((0, 8), kernel=[4])


@pytest.mark.parametrize(
    ("a", "b", "dtype"),
    [
        (of("int8", 2), of("uint8", 2), "int16"),
        (of("float16", 2), of("bfloat16", 2), "float32"),
        (of("float64", 2), of("complex64", 2), "complex128"),
        (of("uint16", 2), of("float32", 2), "float32"),
        (of("uint32", 2), of("uint32", 2), "uint32"),
        (of("float16", 2), 1.0, "float16"),
        (1.0, of("int8", 2), "float32"),
        (of("bool", 2), 1, "int64"),
        (of("float64", 2), 1j, "complex128"),
        (of("float16", 2), of("float64"), "float16"),
        (of("int8", 2), of("float64"), "float64"),
        (of("float16"), of("float64"), "float64"),
        (Tensor(None, "float16"), 2.0, "float16"),
        (Tensor(None, "float64"), of("float16", 2), None),
        (Tensor((2,)), 1.0, None),
        (2, 1.5, "float32"),
    ],
)
def test_promotion(kit, a, b, dtype):
    assert kit.Mul(a, b).dtype == dtype


@pytest.mark.parametrize("pair", [("uint32", "int8"), ("bfloat16", "int64")])
def test_dtypes_with_nothing_in_common_are_refused(kit, pair):
    with pytest.raises(ShapeError, match="have no common dtype"):
        kit.Mul(of(pair[0], 2), of(pair[1], 2))


def test_a_number_takes_the_dtype_of_its_type_variable(kit):
    assert kit.Accumulate(of("float16", 2), 1) == of("float16", 2)
    assert kit.Accumulate(1, 2.5).dtype == "float16"
    with pytest.raises(ShapeError, match="cannot hold a float, as it is int32"):
        kit.Accumulate(of("int32", 2), 1.5)
    with pytest.raises(ShapeError, match="requires is_number"):
        kit.Accumulate(of("int32", 2), of("int32"))


def test_numbers_by_keyword_in_place_of_a_tensor(kit):
    assert kit.Fill(shape=(3, 4)) == kit.Fill(Tensor((2,), "int32", (3, 4)))
    assert kit.Fill(shape=["N", None]).subs(N=2).shape == (2, None)
    with pytest.raises(ShapeError, match="shape is given twice"):
        kit.Fill((2,), shape=(3, 4))
    with pytest.raises(ShapeError, match="shape must be of type ints"):
        kit.Fill(shape=[1.5])


def test_lists_go_anywhere_and_may_hold_none(kit):
    assert kit.Pick((4, 5, 6), [None, ("n",)], ()).subs(n=2).shape == (2, 4, 6)
    assert kit.Pick((4, 5, 6), ..., ()).shape is None
    assert kit.Products([(2, 3), (5, 3)], [(3, 4), (None, 1)]) == (
        [Tensor((2, 4)), Tensor((5, 1))],
        3,
    )
    assert kit.Products(..., [(3, 4)]) == ([Tensor((None, 4))], 3)
    assert kit.Products(..., ...) == (..., None)
    assert kit.ZeroAll([]) == []
    assert kit.ZeroAll([of("int8", 2)]) == [of("int8", 2)]


@pytest.mark.parametrize(
    ("xs", "message"),
    [
        ((2, 3), "xs is a list of tensors"),
        (Tensor((2, 3)), "xs is a list of tensors"),
        ([None], "the list xs cannot hold None"),
        ([], "xs needs at least one tensor"),
        (None, "the input xs is required"),
        ([(2, 4)], r"K is 4, not 3\n  called with xs=\[Tensor"),
    ],
)
def test_a_bad_list_is_refused(kit, xs, message):
    with pytest.raises(ShapeError, match=message):
        kit.Products(xs, [(3, 4)])


def test_outputs_that_are_no_tensors_are_plain_values(kit):
    assert kit.Measure((3, None), scale=0.5) == ((3, None), 1.5, False, 0.5, None)
    assert kit.Measure((None, None))[0] == (None, None)
    assert kit.Measure(Tensor(None))[0] is None
    assert str(kit.Measure(("N", 2))[0]) == "(N, 2)"
    assert pickle.loads(pickle.dumps(kit.Measure((3,)))).named["half"].value == (1.5,)


def test_an_op_without_outputs_still_checks_and_states_conditions(kit):
    assert kit.Store((8, 2), (3, 2)) == ()
    assert str(kit.Store((8, 2), ("n", 2)).conditions) == "(n <= 8,)"
    with pytest.raises(ShapeError, match="requires n <= L"):
        kit.Store((2, 2), (3, 2))


def test_an_output_is_left_out_unless_its_when_holds(kit):
    assert kit.Factor((5, 3)) == (Tensor((5, 3)), Tensor((3,)))
    assert kit.Factor((5, 3), vectors=False) == Tensor((3,))
    assert list(kit.Factor((5, 3), (2,), extra=1).named) == ["u", "s", "kept", "spare"]
    with pytest.raises(ShapeError, match="whether the output spare is made is not known yet"):
        kit.Factor((5, 3), extra=None)


def test_the_signature_tells_a_framework_what_it_needs():
    signature = function("""
        signature: [x, mode, out]
        attrs: {mode: {type: str, choices: {up: 4, down: 7}}}
        inputs: {x: (N), out: (N)}
        outputs: {y: {alias: out}}
    """).signature
    assert signature.order == ("x", "mode", "out")
    assert signature.attrs[0].codes == {"up": 4, "down": 7}
    assert [x.written for x in signature.inputs] == [False, True]
    assert signature.outputs[0].alias == "out"
