"""Lean forms of the runtime for shortcuts: they take only known values, and explain no failure."""

import math
from collections.abc import Sequence
from typing import Any, TypeVar

from .errors import ShapeError
from .limits import MAX_RANK
from .shapes import broadcast
from .tensor_type import Tensor

T = TypeVar("T")

# Python compares numbers up to this fastest, and larger attributes can be left to the full rule.
SMALL = 2**30 - 1
_LOW = -SMALL
# The default of a keyword that a shortcut must tell from any that is passed.
ABSENT = object()

new = object.__new__
static_prod = math.prod


def static_tensors(shapes: tuple[Any, ...]) -> tuple[Tensor, ...]:
    made = []
    for shape in shapes:
        if type(shape) is not tuple or len(shape) > MAX_RANK:
            raise ShapeError
        for dim in shape:
            if type(dim) is not int or dim < 0 or dim > SMALL:
                raise ShapeError
        made.append(x := new(Tensor))
        x.dims, x.is_static = shape, True
        x.dtype = x.elements = x.ledger_state = x.value_range = None
    return tuple(made)


def static_dtype(allowed: frozenset[str], *dtypes: str | None, tensors: Any = ()) -> Any:
    """The one dtype among these and those of the tensors, or None if none is known."""
    found = None
    for dtype in (*dtypes, *[x.dtype for x in tensors]):
        if dtype is not None and dtype != found:
            if found is not None or dtype not in allowed:
                raise ShapeError
            found = dtype
    return found


def static_broadcast(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    if a == b or a[-len(b) :] == b:
        return a
    return b if b[-len(a) :] == a else broadcast(a, b)


def static_int(value: Any) -> int:
    if type(value) is int and _LOW <= value <= SMALL:
        return value
    raise ShapeError


def static_float(value: Any) -> float:
    if type(value) is float or type(value) is int:
        return float(value)
    raise ShapeError


def static_number(value: Any) -> Any:
    return value if type(value) is float or type(value) is bool else static_int(value)


def static_floats(values: Any) -> tuple[float, ...]:
    if type(values) is not tuple and type(values) is not list:
        raise ShapeError
    return tuple(map(static_float, values))


def static_put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    result = [*items]
    result[index] = item
    return tuple(result)


def static_insert(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    if index < 0:
        index += len(items) + 1
    if not 0 <= index <= len(items):
        raise ShapeError
    result = [*items]
    result.insert(index, item)
    return tuple(result)


def static_remove(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    result = [*items]
    del result[index]
    return tuple(result)


def static_same(a: T, b: T) -> T:
    if a != b:
        raise ShapeError
    return a


def static_same_all(items: Sequence[T]) -> T:
    if items.count(items[0]) != len(items):
        raise ShapeError
    return items[0]
