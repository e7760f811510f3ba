"""What the founding ops' examples cannot state: dropped inputs, and dynamic shapes."""

import pytest

import opgen
from opgen import ShapeError, Tensor

openvino = opgen.load().openvino


def test_resample_drops_its_target_only_for_tf():
    size = Tensor((2,), "int32", (448, 454))
    exported = openvino.Resample.export((1, 3, 224, 227), size, fw="tf", antialias=0)
    assert exported == ({"antialias": 0, "factor": 2.0}, ("target",))
    assert openvino.Resample.export((1, 3, 4, 4), (1, 3, 2, 2)) == ({"factor": 0.5}, ())


def test_resample_prefers_a_target_to_a_size_and_a_size_to_a_factor():
    attrs = {"height": 5, "width": 6, "factor": 2.0}
    assert openvino.Resample((1, 3, 4, 4), (9, 9, 7, 8), **attrs).shape == (1, 3, 7, 8)
    assert openvino.Resample((1, 3, 4, 4), **attrs).shape == (1, 3, 5, 6)
    assert openvino.Resample((1, 3, 4, 4), height=5, factor=2.0).shape == (1, 3, 8, 8)


def test_resample_keeps_what_is_still_known():
    assert openvino.Resample((1, 3, None, 4), factor=1.5).shape == (1, 3, None, 6)
    assert openvino.Resample((1, 3, 4, 4), Tensor((2,)), fw="tf").shape == (1, 3, None, None)
    assert str(openvino.Resample(("N", 3, "H", "W"), factor=0.5).shape) == "(N, 3, H//2, W//2)"


def test_crop_ignores_spare_offsets_and_learns_its_rank_from_the_reference():
    exported = openvino.Crop.export((1, 3, 9, 9), (1, 3, 4, 4), axis=-2, offset=[1, 2, 99])
    assert exported == ({"axis": (2, 3), "offset": (1, 2), "dim": (4, 4)}, ())
    assert openvino.Crop(Tensor(None), (1, 3, 4, 5)).shape == (None, None, 4, 5)


def test_a_symbolic_crop_must_fit():
    y = openvino.Crop((1, 3, "H", 9), (1, 3, 4, 4), offset=[2])
    assert str(y.conditions) == "(H >= 6,)"
    with pytest.raises(ShapeError, match="H >= 6"):
        y.subs(H=5)
