"""Six ONNX shape rules as a careful person would write them, for static shapes only.

They make the checks that the specs make, and return the same type as generated code.
"""

from math import prod

from opinfer import ShapeError, Tensor

INT64_MAX = 2**63 - 1
FLOATS = frozenset(("float16", "float32", "float64", "bfloat16"))
WIDE = FLOATS | {"int32", "int64", "uint32", "uint64"}
NUMBERS = WIDE | {"int8", "int16", "uint8", "uint16"}
ANY = NUMBERS | {"bool", "string", "complex64", "complex128"}


def _dtype(allowed, first, *others):
    dtype = first.dtype
    if dtype not in allowed:
        raise ShapeError(f"the dtype {dtype} is not allowed")
    for other in others:
        if other is not None and other.dtype != dtype:
            raise ShapeError(f"the dtypes {dtype} and {other.dtype} differ")
    return dtype


def _ints(name, values, count, least):
    if values is None:
        return (least,) * count
    if len(values) != count:
        raise ShapeError(f"{name} must have {count} items, not {len(values)}")
    for value in values:
        if type(value) is not int or not least <= value <= INT64_MAX:
            raise ShapeError(f"{name} must hold integers of at least {least}")
    return values


def _broadcast(a, b):
    if len(a) < len(b):
        a, b = b, a
    result = list(a)
    for i, dim in enumerate(b, len(a) - len(b)):
        if result[i] == 1:
            result[i] = dim
        elif dim != 1 and dim != result[i]:
            raise ShapeError(f"{a} and {b} do not broadcast")
    return tuple(result)


def infer_add(a, b):
    return (Tensor(_broadcast(a.dims, b.dims), _dtype(NUMBERS, a, b)),)


def infer_depth_to_space(x, *, blocksize, mode="DCR"):
    if type(blocksize) is not int or not 1 <= blocksize <= INT64_MAX:
        raise ShapeError("blocksize must be a positive integer")
    if mode not in ("DCR", "CRD"):
        raise ShapeError(f"unknown mode {mode}")
    dtype = _dtype(ANY, x)
    if len(x.dims) != 4:
        raise ShapeError("the input must have rank 4")
    n, c, h, w = x.dims
    if c % (blocksize * blocksize):
        raise ShapeError(f"{c} channels are not divisible by {blocksize} squared")
    return (Tensor((n, c // (blocksize * blocksize), h * blocksize, w * blocksize), dtype),)


def infer_mat_mul(a, b):
    dtype = _dtype(WIDE, a, b)
    left, right = a.dims, b.dims
    if not left or not right:
        raise ShapeError("scalars cannot be multiplied")
    if left[-1] != right[-2 if len(right) > 1 else 0]:
        raise ShapeError(f"the inner dims of {left} and {right} differ")
    if len(right) == 1:
        shape = left[:-1]
    elif len(left) == 1:
        shape = (*right[:-2], right[-1])
    else:
        shape = (*_broadcast(left[:-2], right[:-2]), left[-2], right[-1])
    return (Tensor(shape, dtype),)


def infer_concat(*inputs, axis):
    if not inputs:
        raise ShapeError("there is nothing to join")
    dtype = _dtype(ANY, *inputs)
    first = inputs[0].dims
    if type(axis) is not int or not -len(first) <= axis < len(first):
        raise ShapeError(f"the axis {axis} is out of range")
    axis %= len(first)
    before, after, total = first[:axis], first[axis + 1 :], 0
    for x in inputs:
        dims = x.dims
        if len(dims) != len(first) or dims[:axis] != before or dims[axis + 1 :] != after:
            raise ShapeError(f"{dims} does not go with {first}")
        total += dims[axis]
    return (Tensor((*before, total, *after), dtype),)


def infer_reshape(data, shape, *, allowzero=False):
    if allowzero not in (False, True):
        raise ShapeError("allowzero must be 0 or 1")
    dtype = _dtype(ANY, data)
    if shape.dtype != "int64" or len(shape.dims) != 1:
        raise ShapeError("the shape must be a vector of int64")
    dims, sizes, free = data.dims, list(shape.elements), None
    for i, size in enumerate(sizes):
        if size < -1 or (size == -1 and free is not None):
            raise ShapeError(f"{shape.elements} is not a shape")
        if size == -1:
            free, sizes[i] = i, 1
        elif size == 0 and not allowzero:
            if i >= len(dims):
                raise ShapeError(f"{dims} has no dim {i} to copy")
            sizes[i] = dims[i]
    total, part = prod(dims), prod(sizes)
    if free is not None and part and total % part == 0:
        sizes[free] = total // part
    elif free is not None or total != part:
        raise ShapeError(f"{dims} cannot become {shape.elements}")
    return (Tensor(tuple(sizes), dtype),)


def infer_conv(
    x,
    w,
    b=None,
    *,
    auto_pad="NOTSET",
    dilations=None,
    group=1,
    kernel_shape=None,
    pads=None,
    strides=None,
):
    if auto_pad not in ("NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"):
        raise ShapeError(f"unknown auto_pad {auto_pad}")
    if type(group) is not int or not 1 <= group <= INT64_MAX:
        raise ShapeError("group must be a positive integer")
    dtype = _dtype(FLOATS, x, w, b)
    dims, weights = x.dims, w.dims
    rank = len(dims) - 2
    if rank < 1 or len(weights) != len(dims):
        raise ShapeError(f"{dims} and {weights} must have one rank, of 3 or more")
    filters = weights[0]
    if dims[1] != weights[1] * group or filters % group:
        raise ShapeError(f"{dims} and {weights} do not split into {group} groups")
    if b is not None and b.dims != (filters,):
        raise ShapeError(f"the bias must have the shape ({filters},)")
    if kernel_shape is not None and tuple(kernel_shape) != weights[2:]:
        raise ShapeError(f"kernel_shape must be {weights[2:]}")
    dilations = _ints("dilations", dilations, rank, 1)
    strides = _ints("strides", strides, rank, 1)
    pads = _ints("pads", pads, 2 * rank, 0)
    if auto_pad != "NOTSET" and any(pads):
        raise ShapeError("pads cannot be combined with auto_pad")
    shape = [dims[0], filters]
    for i in range(rank):
        size, k = dims[i + 2], weights[i + 2]
        if auto_pad in ("SAME_UPPER", "SAME_LOWER"):
            count = -(-size // strides[i])
        else:
            count = (size + pads[i] + pads[rank + i] - (k - 1) * dilations[i] - 1) // strides[i] + 1
        if k < 1 or count < 0:
            raise ShapeError(f"the kernel {weights[2:]} does not fit in {dims[2:]}")
        shape.append(count)
    return (Tensor(tuple(shape), dtype),)
