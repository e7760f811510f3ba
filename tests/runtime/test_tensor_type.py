import copy
import pickle

import numpy as np
import pytest
import sympy

from opgen import ShapeError, Tensor
from opgen.runtime import UNKNOWN
from opgen.runtime.tensor_type import as_tensor


def test_dims_may_come_in_any_integer_form():
    x = Tensor([np.int32(2), -1, None, sympy.Integer(3)], np.float32)
    assert (x.shape, x.dtype) == ((2, None, None, 3), "float32")
    assert all(type(dim) is int for dim in x.shape[::3])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (((2, -2),), "negative"),
        (((2**63,),), "beyond int64"),
        (((2.0,),), "must be an integer"),
        (((True,),), "must be an integer"),
        (("NCHW",), "a tuple of dims"),
        ((3,), "a tuple of dims"),
        (((1,) * 2000,), "at most 1024 dims"),
        (((2,), "float"), "not a dtype"),
        (((2,), "int64", (1, 2, 3)), "2 elements, not 3"),
        (((1,), "uint8", (256,)), "cannot hold 256"),
        (((1,), "int64", (1.5,)), "cannot hold 1.5"),
    ],
)
def test_nonsense_is_refused(arguments, words):
    with pytest.raises(ShapeError, match=words):
        Tensor(*arguments)


def test_a_value_is_flat_and_in_the_tensors_dtype():
    assert Tensor((2, 1), "int64", [[-1], [None]]).value == (-1, None)
    assert Tensor((), "float32", 0.7).value == (float(np.float32(0.7)),)
    assert Tensor((2,), "bool", (0, 2)).value == (False, True)


def test_only_a_small_array_gives_its_value():
    assert as_tensor(np.arange(3)) == Tensor((3,), "int64", (0, 1, 2))
    assert as_tensor(np.zeros((40, 40), np.float16)) == Tensor((40, 40), "float16")
    assert as_tensor(np.array(["a"])) == Tensor((1,), "string")


def test_subs_takes_names_symbols_and_other_names():
    x = Tensor(("N", "batch size", 3), "int64", None)
    assert x.subs({"batch size": 4}, N=2).shape == (2, 4, 3)
    assert str(x.subs({x.shape[0]: "M"}).shape) == "(M, batch size, 3)"
    with pytest.raises(ShapeError):
        x.subs(N=0)


@pytest.mark.parametrize("shape", [None, (2, None), ("N", 3)])
def test_a_tensor_survives_copying_and_pickling(shape):
    x = Tensor(shape, "int8")
    assert pickle.loads(pickle.dumps(x)) == copy.deepcopy(x) == x
    if shape is None:
        assert copy.deepcopy(x).dims is UNKNOWN


def test_an_unknown_is_never_taken_for_true_or_false():
    with pytest.raises(TypeError):
        bool(UNKNOWN == 3)
    assert ((UNKNOWN > 1) & False, (UNKNOWN > 1) | True) == (False, True)
