"""Helps the few ops that MindSpore's CPU kernels cannot run just as they are called."""

import numpy as np


def any_layout(*arrays, op_info, **_):
    """Only the GPU takes channels last."""
    attrs = dict(op_info.given)
    if attrs.pop("data_format", "NCHW") == "NCHW":
        return op_info.op(*arrays, **attrs)
    return op_info.op(*(x.transpose(0, 3, 1, 2) for x in arrays), **attrs).transpose(0, 2, 3, 1)


def max_pool(x, *, op_info, **_):
    """The constructor takes two numbers, and makes the four itself."""
    attrs = op_info.given
    fours = (name for name in ("kernel_size", "strides") if np.size(attrs.get(name)) == 4)
    return op_info.op(x, **attrs | {name: attrs[name][2:] for name in fours})


def regions(features, rois, *, op_info, **_):
    """A region starts with the index of its image, which must be whole."""
    return op_info.op(features, np.zeros_like(rois), **op_info.given)


def reduce_sum(x, axis, *, op_info, **_):
    """Eager mode caches shapes under a key that is the same for the axes () and (0,)."""
    is_first = isinstance(axis, int | tuple) and axis in (0, (0,))
    return op_info.op(x, (-x.ndim,) if is_first else axis, **op_info.given)
