"""Calling and extending ops whose signatures use every feature."""

import pytest

import opgen
from opgen import ShapeError, Tensor
from tests.signatures.conftest import SPECS

CALLERS = """
op: Halve
inputs: {x: {}}
let:
  pooled: kit.Window(x, kernel=2, pad=x.rank)
  scaled: kit.Mul(x, 0.5)
outputs:
  y: {shape: pooled.shape, dtype: scaled.dtype}
  loss: kit.Loss((4, 3), reduction=2).shape
  picked: kit.Pick(x, (None, (7,)), ()).shape
---
op: Cat
inputs: {xs: {list: true}}
outputs:
  y: onnx.Concat(*xs, axis=0).shape
---
op: Loss
extends: kit.Loss
rename: {x: logits, scale: alpha}
---
op: Window
extends: kit.Window
rename: {kernel: size}
---
op: Add_
extends: kit.Accumulate
rename: {total: self}
---
op: Svd
extends: kit.Factor
rename: {vectors: compute_uv}
"""


@pytest.fixture(scope="module")
def ops(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    (folder / "callers.yaml").write_text(CALLERS)
    return opgen.load(folder, SPECS).custom


def test_a_call_may_pass_one_number_a_code_a_number_and_none(ops):
    y, loss, picked = ops.Halve(Tensor((3, 8, 6), "int8"))
    assert (y, loss.shape, picked.shape) == (Tensor((2, 6, 4, 3), "float32"), (4,), (7, 3, 6))
    with pytest.raises(ShapeError, match=r"in kit\.Window"):
        ops.Halve((3, 1, 6))


def test_a_list_of_unknown_length_may_go_to_a_variadic_input(ops):
    assert ops.Cat([(2, 3), (4, 3)]).shape == (6, 3)
    assert ops.Cat(...).shape is None


def test_a_rename_reaches_every_key(ops):
    assert ops.Loss(Tensor((4, 3), "int8"), alpha=0.5, reduction=2) == Tensor((4,), "float32")
    assert ops.Window((3, 8), size=4).shape == (2, 0, 2)
    assert ops.Add_((2,), 1).shape == (2,)
    assert ops.Svd((5, 3), compute_uv=False).shape == (3,)
