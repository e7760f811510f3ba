"""The generated package, as the manual of 0.1.0 shows it. Run with `-S`: it needs no package."""

import sys

sys.path.append("generated/python")

from opinfer import ShapeError, Tensor
from opinfer.custom import infer_pool
from opinfer.vision import export_halve, export_scale, infer_describe, infer_halve, infer_regroup
from opinfer.vision.scale import infer_scale, infer_scale_v1, infer_scale_v11


def refusal(infer, *inputs, **attrs):
    try:
        infer(*inputs, **attrs)
    except ShapeError as error:
        assert isinstance(error, ValueError)
        return str(error)
    return ""


assert infer_halve(Tensor((None, 6), "float32")) == (Tensor((None, 3), "float32"),)
assert infer_pool(Tensor((1, 3, 9, 9)), kernel=[3, 3], stride=2)[0].shape == (1, 3, 4, 4)
assert "7 is not divisible by 2" in refusal(infer_halve, Tensor((1, 7)))
assert "gamma" in refusal(infer_halve, Tensor((1, 6)), gamma=1)
assert "kernel (3,) does not fit in (2,)" in refusal(infer_pool, Tensor((1, 3, 2)), kernel=[3])

exported = export_halve(Tensor((1, None)), lambda_=0.5)
assert (exported.attrs, exported.drop) == ({"length": None, "weight": 0.5}, ())

x, three = Tensor((2, 5), "float32"), Tensor((), "int64", [3])
assert infer_scale(x, three) == infer_scale_v11(x, three) == infer_scale_v1(x, factor=3)
assert export_scale(x, three) == ({"length": 15}, ("times",))
assert refusal(infer_scale, Tensor((2, 5), "bfloat16"), three, opset=12)
assert not refusal(infer_scale, Tensor((2, 5), "bfloat16"), three, opset=13)

image = Tensor((2, 4, 6, 3))
dims, found = infer_describe(image, None, Tensor((3,)), format="NHWC", class_=True, output_count=2)
assert (dims.value, dims.dtype, found.bounds) == ((2, 3, 6, 6), "int64", ((0, 2),))
assert [y.shape for y in infer_regroup(Tensor((1, 4)), Tensor((5, 4)), parts=2)] == [(3, 4)] * 2

(y,) = infer_halve(Tensor(("N", "W")))
assert str((y.shape, y.conditions)) == "((N, W//2), (W % 2 == 0,))"
assert y.subs(N=1, W=8).shape == (1, 4)
