"""Reads attributes for the short way through a rule, which any doubt sends on to the long one."""

from typing import Any

from .errors import ShapeError
from .limits import INT64_MAX

_INT64_MIN = -INT64_MAX - 1


def static_int(value: Any) -> int:
    if type(value) is int and _INT64_MIN <= value <= INT64_MAX:
        return value
    raise ShapeError


def static_ints(values: Any) -> tuple[int, ...]:
    if type(values) is not tuple and type(values) is not list:
        raise ShapeError
    for value in values:
        if type(value) is not int or not _INT64_MIN <= value <= INT64_MAX:
            raise ShapeError
    return tuple(values)


def static_float(value: Any) -> float:
    if type(value) is float or type(value) is int:
        return float(value)
    raise ShapeError


def static_floats(values: Any) -> tuple[float, ...]:
    if type(values) is not tuple and type(values) is not list:
        raise ShapeError
    return tuple(map(static_float, values))
