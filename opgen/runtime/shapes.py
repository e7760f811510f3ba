"""The built-ins on shapes: patterns, layouts, axes and broadcasting."""

from typing import Any

from . import symbolic
from .errors import ShapeError
from .logic import equal, holds, learn, select
from .unknown import UNKNOWN, Unknown

# Patterns are written channels-first. Each of these names says where the channels are, at any rank.
CHANNELS_FIRST = ("NCHW", "NCW", "NCDHW")
CHANNELS_LAST = ("NHWC", "NWC", "NDHWC")


def match(dims: Any, count: int) -> Any:
    """The dims of a shape that must have `count` of them; None if it has not."""
    if type(dims) is not tuple:
        return (UNKNOWN,) * count
    return dims if len(dims) == count else None


def match_pack(dims: Any, before: int, after: int) -> Any:
    """The first `before` dims, a pack, and the last `after` dims; None if there are too few."""
    if type(dims) is not tuple:
        return (UNKNOWN,) * (before + 1 + after)
    end = len(dims) - after
    return (*dims[:before], dims[before:end], *dims[end:]) if end >= before else None


def channels_first(dims: Any, layout: Any) -> Any:
    """A shape in `layout`, in the order that patterns are written in."""
    if type(layout) is Unknown:
        return select(UNKNOWN, dims, channels_first(dims, "NHWC"))
    if layout in CHANNELS_FIRST or type(dims) is not tuple or len(dims) < 3:
        return dims
    return (dims[0], dims[-1], *dims[1:-1])


def in_layout(dims: Any, layout: Any) -> Any:
    """A channels-first shape, as a tensor in `layout` has it."""
    if type(layout) is Unknown:
        return select(UNKNOWN, dims, in_layout(dims, "NHWC"))
    if layout in CHANNELS_FIRST or type(dims) is not tuple or len(dims) < 3:
        return dims
    return (dims[0], *dims[2:], dims[1])


def permuted(dims: Any, source: Any, target: Any) -> Any:
    """A shape whose axes are the letters of `source`, in the order of `target`.

    What does not fit is left as it is, for the rule's checks to refuse.
    """
    if type(dims) is not tuple:
        return dims
    if type(source) is Unknown or type(target) is Unknown:
        return (UNKNOWN,) * len(dims)
    if source == target or not len(dims) == len(source) == len(target) or {*target} - {*source}:
        return dims
    return tuple([dims[source.index(axis)] for axis in target])


def axis_index(axis: Any, rank: Any) -> Any:
    """An axis in `-rank..rank - 1`, counted from the front."""
    if type(axis) is int and type(rank) is int and -rank <= axis < rank:
        return axis + rank if axis < 0 else axis
    if not holds((rank > 0) & (axis >= -rank) & (axis < rank)):
        raise ShapeError(f"the axis {axis} is out of range for rank {rank}")
    return select(axis < 0, axis + rank, axis)


def broadcast_dim(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        if a == b or b == 1:
            return a
        if a == 1:
            return b
        raise ShapeError(f"the dims {a} and {b} do not broadcast")
    if a is b:
        return a
    if type(a) is Unknown:
        is_other = b != 1
        return b if is_other is True else a if is_other is False else UNKNOWN
    return broadcast_dim(b, a) if type(b) is Unknown else symbolic.broadcast_dims(a, b)


def broadcast(a: Any, b: Any) -> Any:
    """Numpy's broadcasting of two shapes."""
    if type(a) is not tuple or type(b) is not tuple:
        return UNKNOWN
    if a is b or not b:
        return a
    long, short = (a, b) if len(a) >= len(b) else (b, a)
    result = list(long)
    i = len(long) - len(short)
    try:
        for dim in short:
            other = result[i]
            if type(dim) is not int or type(other) is not int:
                result[i] = broadcast_dim(other, dim)
            elif dim != other and dim != 1:
                result[i] = dim if other == 1 else broadcast_dim(other, dim)
            i += 1
    except ShapeError as error:
        raise ShapeError(f"the shapes {a} and {b} do not broadcast: {error}") from None
    return tuple(result)


def broadcast_all(shapes: Any) -> Any:
    """Broadcasts any number of shapes. Those of known rank are checked beside unknown ones."""
    if type(shapes) is Unknown:
        return UNKNOWN
    result: tuple[Any, ...] = ()
    for shape in shapes:
        if type(shape) is tuple:
            result = broadcast(result, shape)
    return result if all(type(shape) is tuple for shape in shapes) else UNKNOWN


def broadcast_dims(dims: Any) -> Any:
    if type(dims) is Unknown:
        return UNKNOWN
    result = 1
    for dim in dims:
        result = broadcast_dim(result, dim)
    return result


def same(a: Any, b: Any) -> Any:
    """The value of two things that must be equal, as far as either tells it."""
    if type(a) is type(b) is tuple and len(a) == len(b):
        for at, x in enumerate(a):
            if type(x) is int:
                if type(b[at]) is not int or x != b[at]:
                    break
            elif x is not b[at] or type(x) is not symbolic.Dim:
                break
        else:
            return a
    if not holds(equal(a, b)):
        raise ShapeError(f"{a} and {b} must be the same")
    return learn(a, b)


def same_all(items: Any) -> Any:
    if type(items) is Unknown:
        return UNKNOWN
    if not items:
        raise ShapeError("an empty sequence has no common item")
    result = items[0]
    for item in items[1:]:
        result = same(result, item)
    return result
