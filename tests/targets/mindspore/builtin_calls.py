"""Random calls of MindSpore's 20 built-in ops, in the specs' form and in MindSpore's own.

The calls are written from MindSpore's manual and not drawn from the specs, so that a spec's
mistake cannot hide the calls that would show it.
"""

from typing import NamedTuple

from opgen import Tensor
from tests.targets.mindspore.probe import unknown

FLOATS = ["float32", "float32", "float16"]
DTYPES = [
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128"),
]
# These have an OpDef, and take the listed attributes as arguments after their inputs.
_TRAILING = {
    "Add": (),
    "AvgPool": ("kernel_size", "strides", "pad_mode", "data_format"),
    "BatchMatMul": ("transpose_a", "transpose_b"),
    "Concat": ("axis",),
    "Gather": ("batch_dims",),
    "MatMul": ("transpose_a", "transpose_b"),
    "ReduceSum": ("keep_dims", "skip_mode"),
    "Reshape": (),
    "ResizeBilinearV2": ("align_corners", "half_pixel_centers"),
    "ResizeNearestNeighbor": ("size", "align_corners", "half_pixel_centers"),
    "Split": ("axis", "output_num"),
    "Tile": (),
    "Transpose": (),
}
# The input that MindSpore turns into a tuple of numbers before it infers.
_NUMBERS = {"CropAndResize": 3, "Gather": 2}
_NUMBERS |= dict.fromkeys(["ReduceSum", "Reshape", "ResizeBilinearV2", "Tile", "Transpose"], 1)
_ENUMS = {"SAME": 1, "VALID": 2, "NCHW": 0, "NHWC": 1}


class Call(NamedTuple):
    inputs: list
    attrs: dict


def for_builtin(op, call):
    """The arguments and attributes that MindSpore's Python class hands to the infer function."""
    args = [_as_numbers(x) if i == _NUMBERS.get(op) else x for i, x in enumerate(call.inputs)]
    attrs = dict(call.attrs)
    if op == "Concat":
        args = [tuple(args)]
    if op == "ReduceSum" and len(args) == 1:
        args.append(())
    if op in _TRAILING:
        values = [attrs[name] for name in _TRAILING[op]]
        return args + [_ENUMS[v.upper()] if type(v) is str else v for v in values], {}
    for name in ("stride", "dilation") if op == "Conv2D" else ("kernel_size", "strides"):
        if name in attrs:
            attrs[name] = (1, 1, *attrs[name])
    if op == "MaxPool":
        attrs["pad_mode"] = attrs["pad_mode"].upper()
    attrs["format"] = attrs.pop("data_format", "NCHW")
    return args, attrs


def _as_numbers(tensor):
    values = tensor.value or [None] * (tensor.shape or (1,))[0]
    numbers = tuple(unknown("int64") if value is None else value for value in values)
    return numbers if tensor.shape else numbers[0]


def _dims(rng, rank, high=5):
    return [rng.randint(1, high) for _ in range(rank)]


def _pair(rng, high):
    return tuple(_dims(rng, 2, high))


def _flag(rng):
    return rng.random() < 0.5


def _numbers(rng, values):
    return Tensor((len(values),), rng.choice(["int64", "int64", "int32"]), tuple(values))


def _axis(rng, axis, rank):
    return axis - rank if _flag(rng) else axis


def _in_layout(layout, n, c, h, w):
    return (n, c, h, w) if layout == "NCHW" else (n, h, w, c)


def _stretchable(rng, dims):
    return [1 if rng.random() < 0.3 else dim for dim in dims[rng.randint(0, len(dims)) // 2 :]]


def _depth_to_space(rng, dtype):
    block, (n, c, h, w) = rng.randint(2, 4), _dims(rng, 4)
    return Call([Tensor((n, c * block**2, h, w), dtype)], {"block_size": block})


def _space_to_depth(rng, dtype):
    block, (n, c, h, w) = rng.randint(2, 4), _dims(rng, 4)
    return Call([Tensor((n, c, h * block, w * block), dtype)], {"block_size": block})


def _psroi_pooling(rng, dtype):
    group, dim, n, h, w, regions = _dims(rng, 6)
    inputs = [Tensor((n, dim * group**2, h, w), dtype), Tensor((n, 5, regions), dtype)]
    return Call(inputs, {"spatial_scale": 0.25, "group_size": group, "output_dim": dim})


def _roi_align(rng, dtype):
    height, width, regions, samples = _dims(rng, 4)
    attrs = {"pooled_height": height, "pooled_width": width, "spatial_scale": 0.5}
    attrs |= {"sample_num": samples, "roi_end_mode": rng.randint(0, 1)}
    return Call([Tensor(_dims(rng, 4), dtype), Tensor((regions, 5), dtype)], attrs)


def _crop_and_resize(rng, dtype):
    boxes = rng.randint(1, 5)
    inputs = [Tensor(_dims(rng, 4), dtype), Tensor((boxes, 4), "float32")]
    inputs += [Tensor((boxes,), "int32"), _numbers(rng, _pair(rng, 9))]
    method = rng.choice(["bilinear", "nearest", "bilinear_v2"])
    return Call(inputs, {"method": method, "extrapolation_value": 0.0})


def _corners(rng):
    return {"align_corners": rng.random() < 0.3, "half_pixel_centers": rng.random() < 0.3}


def _resize_bilinear(rng, dtype):
    return Call([Tensor(_dims(rng, 4), dtype), _numbers(rng, _pair(rng, 9))], _corners(rng))


def _resize_nearest(rng, dtype):
    return Call([Tensor(_dims(rng, 4), dtype)], {"size": _pair(rng, 9), **_corners(rng)})


def _conv(rng, dtype):
    (n, c, filters, group), kernel = _dims(rng, 4, 3), _pair(rng, 3)
    mode, layout = rng.choice(["valid", "same", "pad"]), rng.choice(["NCHW", "NHWC"])
    x = Tensor(_in_layout(layout, n, c * group, *_pair(rng, 16)), dtype)
    w = Tensor(_in_layout(layout, filters * group, c, *kernel), dtype)
    padded = mode == "pad" or rng.random() < 0.05
    pad = tuple(rng.randint(0, 3) if padded else 0 for _ in range(4))
    attrs = {"out_channel": filters * group, "kernel_size": kernel, "mode": 1, "pad_mode": mode}
    attrs |= {"pad": pad, "stride": _pair(rng, 3), "dilation": _pair(rng, 3), "group": group}
    return Call([x, w], attrs | {"data_format": layout})


def _pool(rng, dtype):
    layout = rng.choice(["NCHW", "NCHW", "NCHW", "NHWC"])
    x = Tensor(_in_layout(layout, *_pair(rng, 3), *_pair(rng, 16)), dtype)
    attrs = {"kernel_size": _pair(rng, 4), "strides": _pair(rng, 3), "data_format": layout}
    return Call([x], attrs | {"pad_mode": rng.choice(["valid", "same", "VALID", "SAME"])})


def _mat_mul(rng, dtype, left=(), right=()):
    (m, k, n), first, second = _dims(rng, 3), _flag(rng), _flag(rng)
    a = Tensor((*left, *((k, m) if first else (m, k))), dtype)
    b = Tensor((*right, *((n, k) if second else (k, n))), dtype)
    return Call([a, b], {"transpose_a": first, "transpose_b": second})


def _batch_mat_mul(rng, dtype):
    batch = _dims(rng, rng.randint(0, 3))
    stretched = rng.random() < 0.3
    return _mat_mul(rng, dtype, *(_stretchable(rng, batch) if stretched else batch for _ in "ab"))


def _concat(rng, dtype):
    dims = _dims(rng, rng.randint(1, 4))
    axis, mixed = rng.randrange(len(dims)), rng.random() < 0.3
    inputs = [
        Tensor((*dims[:axis], size, *dims[axis + 1 :]), rng.choice(DTYPES) if mixed else dtype)
        for size in _dims(rng, rng.randint(1, 4))
    ]
    return Call(inputs, {"axis": _axis(rng, axis, len(dims))})


def _reshape(rng, dtype):
    dims = _dims(rng, rng.randint(0, 4))
    shape = [1] * rng.randint(1 if dims else 0, 4)
    for dim in dims:
        shape[rng.randrange(len(shape))] *= dim
    if shape and _flag(rng):
        shape[rng.randrange(len(shape))] = -1
    return Call([Tensor(dims, dtype), _numbers(rng, shape)], {})


def _transpose(rng, dtype):
    rank = rng.randint(0, 4)
    order = [_axis(rng, axis, rank) for axis in rng.sample(range(rank), rank)]
    return Call([Tensor(_dims(rng, rank), dtype), _numbers(rng, order)], {})


def _tile(rng, dtype):
    repeats = _numbers(rng, _dims(rng, rng.randint(0, 4), 3))
    return Call([Tensor(_dims(rng, rng.randint(0, 4)), dtype), repeats], {})


def _gather(rng, dtype):
    dims = _dims(rng, rng.randint(1, 4))
    axis = rng.randrange(len(dims))
    batch = rng.randint(0, axis)
    indices = Tensor((*dims[:batch], *_dims(rng, rng.randint(0, 2))), "int32")
    chosen = Tensor((), "int64", (_axis(rng, axis, len(dims)),))
    if batch < len(indices.shape) and rng.random() < 0.3:
        batch -= len(indices.shape)
    return Call([Tensor(dims, dtype), indices, chosen], {"batch_dims": batch})


def _reduce_sum(rng, dtype):
    rank = rng.randint(0, 4)
    # A scalar counts as having one axis.
    count = rank or 1
    axes = [_axis(rng, axis, count) for axis in rng.sample(range(count), rng.randint(0, count))]
    inputs = [Tensor(_dims(rng, rank), dtype), _numbers(rng, axes)]
    attrs = {"keep_dims": _flag(rng), "skip_mode": _flag(rng)}
    return Call(inputs if axes or _flag(rng) else inputs[:1], attrs)


def _split(rng, dtype):
    dims, parts = _dims(rng, rng.randint(1, 4)), rng.randint(1, 4)
    axis = rng.randrange(len(dims))
    dims[axis] *= parts
    return Call([Tensor(dims, dtype)], {"axis": _axis(rng, axis, len(dims)), "output_num": parts})


def _add(rng, dtype):
    dims = _dims(rng, rng.randint(0, 4))
    return Call([Tensor(_stretchable(rng, dims), dtype) for _ in range(2)], {})


DRAWERS = {
    "Add": _add,
    "AvgPool": _pool,
    "BatchMatMul": _batch_mat_mul,
    "Concat": _concat,
    "Conv2D": _conv,
    "CropAndResize": _crop_and_resize,
    "DepthToSpace": _depth_to_space,
    "Gather": _gather,
    "MatMul": _mat_mul,
    "MaxPool": _pool,
    "PSROIPooling": _psroi_pooling,
    "ROIAlign": _roi_align,
    "ReduceSum": _reduce_sum,
    "Reshape": _reshape,
    "ResizeBilinearV2": _resize_bilinear,
    "ResizeNearestNeighbor": _resize_nearest,
    "SpaceToDepth": _space_to_depth,
    "Split": _split,
    "Tile": _tile,
    "Transpose": _transpose,
}


def draw(rng, op):
    """A static call, which is meant to be valid half of the time and one step off otherwise."""
    call = DRAWERS[op](rng, rng.choice(DTYPES if rng.random() < 0.2 else FLOATS))
    return _disturbed(rng, call) if _flag(rng) else call


def _off(rng, number):
    return rng.choice(
        [number + 1, number + 1, number - 1, number - 1, 0, -1, number + 4, -number - 2]
    )


def _disturbed(rng, call):
    numbers = [name for name, value in call.attrs.items() if type(value) in (int, tuple)]
    if numbers and rng.random() < 0.3:
        name = rng.choice(numbers)
        old = call.attrs[name]
        new = _off(rng, old) if type(old) is int else tuple(_one_off(rng, old))
        return Call(call.inputs, call.attrs | {name: new})
    inputs = list(call.inputs)
    place = rng.randrange(len(inputs))
    x, step = inputs[place], rng.random()
    if x.value is not None:
        value = _one_off(rng, x.value) if step < 0.7 or not x.shape else _resized(rng, x.value)
        inputs[place] = Tensor((len(value),) if x.shape else (), x.dtype, tuple(value))
    elif step < 0.2:
        inputs[place] = Tensor(x.shape, rng.choice(DTYPES))
    else:
        dims = _one_off(rng, x.shape) if step < 0.7 else _resized(rng, x.shape)
        inputs[place] = Tensor([max(dim, 0) for dim in dims], x.dtype)
    return Call(inputs, call.attrs)


def _one_off(rng, numbers):
    place = rng.randrange(len(numbers) or 1)
    return [_off(rng, number) if i == place else number for i, number in enumerate(numbers)]


def _resized(rng, numbers):
    return numbers[1:] if numbers and _flag(rng) else (*numbers, rng.randint(0, 2) or 1)


def hidden(rng, call):
    """The same call, with some dims, ranks or values unknown."""

    def hide(x):
        step = rng.random()
        if x.value is not None:
            return x if step < 0.6 else Tensor(x.shape, x.dtype)
        dims = [None if rng.random() < 0.35 else dim for dim in x.shape]
        return Tensor(None if step < 0.15 else dims, x.dtype)

    return Call([hide(x) for x in call.inputs], call.attrs)
