"""A catalogue's op runs its shortcut directly, and must behave as on any other call."""

import copy
import pickle

import pytest

import opgen
from opgen import ShapeError, Tensor
from tests.project import scaling

OPS = opgen.load()


def test_a_static_call_keeps_to_the_dtypes_of_the_chosen_opset():
    x = Tensor((2, 3), "int8")
    old, new = (OPS.get("onnx.Add", version=opset) for opset in (13, 14))
    for _ in range(2):
        assert new(x, x) == OPS.onnx.Add(x, x) == x
        with pytest.raises(ShapeError, match="not int8"):
            old(x, x)


@pytest.mark.parametrize("opset", [13, 14])
def test_an_opset_is_no_keyword(opset):
    with pytest.raises(ShapeError, match="has no attribute 'opset'"):
        OPS.onnx.Add((2,), (2,), opset=opset)


def test_a_count_of_outputs_is_checked():
    assert OPS.onnx.Add((2,), (2,), output_count=1).shape == (2,)
    with pytest.raises(ShapeError, match="output_count must be 1"):
        OPS.onnx.Add((2,), (2,), output_count=2)


@pytest.mark.parametrize("copied", [copy.copy, lambda op: pickle.loads(pickle.dumps(op))])
def test_an_op_that_has_been_called_can_be_copied(copied):
    op = OPS.get("onnx.Add", version=13)
    op((1,), (2,))
    assert (repr(copied(op)), copied(op)((1,), (2,)).shape) == (repr(op), (2,))


def test_an_op_follows_each_reload(tmp_path):
    (tmp_path / "scale.yaml").write_text(scaling("Scale", 2))
    ops = opgen.load(tmp_path)
    op = ops.custom.Scale
    for factor in (3, 4):
        assert op((5,)).shape == (5 * (factor - 1),)
        (tmp_path / "scale.yaml").write_text(scaling("Scale", factor))
        ops.reload()
    assert op((5,)).shape == ops.custom.Scale((5,)).shape == (20,)
