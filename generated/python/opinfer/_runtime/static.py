# Copied here by opgen, as support for the generated code. Do not edit.
"""Lean forms of the runtime for shortcuts: they take only known values, and explain no failure."""

from collections.abc import Sequence
from typing import Any, TypeVar

from .errors import ShapeError

T = TypeVar("T")

# Python compares numbers up to this fastest, and larger attributes can be left to the full rule.
_HIGH = 2**30 - 1
_LOW = -_HIGH


def static_int(value: Any) -> int:
    if type(value) is int and _LOW <= value <= _HIGH:
        return value
    raise ShapeError


def static_ints(values: Any) -> tuple[int, ...]:
    if type(values) is not tuple and type(values) is not list:
        raise ShapeError
    for value in values:
        if type(value) is not int or not _LOW <= value <= _HIGH:
            raise ShapeError
    return tuple(values)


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
