# Copied here by opgen, as support for the generated code. Do not edit.
"""Checks the attributes that a caller passes, and gives them the forms that formulas work on."""

import numbers
from collections.abc import Callable, Mapping
from typing import Any

from . import symbolic
from .dtypes import dtype_name
from .errors import ShapeError
from .foreign import to_python
from .limits import INT64_MAX, INT64_MIN
from .sequences import fill
from .tensor_type import Tensor, as_tensor
from .unknown import UNKNOWN


class NeedsLedger(Exception):
    """An attribute is symbolic, so the call must start again where conditions are recorded."""


def _chosen(name: str, value: Any, choices: tuple[Any, ...] | None) -> Any:
    if choices is not None and value not in choices:
        raise ShapeError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def _adopted(value: Any) -> Any:
    ledger = symbolic.current()
    if ledger is None:
        raise NeedsLedger
    return ledger.adopt(value)


def _scalar(value: Any) -> Any:
    return to_python(value) if getattr(value, "shape", None) == () else value


def int_attr(name: str, value: Any, choices: tuple[int, ...] | None = None) -> Any:
    if type(value) is int and choices is None and not value >> 63:
        return value
    if type(value) is not int:
        # Flags are often declared as integers.
        is_flag = type(value) is bool and choices
        value = int(value) if is_flag else symbolic.read_int(value, name, low=INT64_MIN)
        if type(value) is not int:
            if choices is not None:
                _chosen(name, str(value), choices)
            return _adopted(value) if type(value) is symbolic.Dim else value
    if not INT64_MIN <= value <= INT64_MAX:
        raise ShapeError(f"{name} is beyond int64: {value}")
    return value if choices is None else _chosen(name, value, choices)


def float_attr(name: str, value: Any, choices: tuple[float, ...] | None = None) -> Any:
    if type(value) is not float:
        if choices is None and (value is None or value is UNKNOWN):
            return UNKNOWN
        value = _scalar(value)
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise ShapeError(f"{name} must be a number, not {value!r}")
        value = float(value)
    return value if choices is None else _chosen(name, value, choices)


def number_attr(name: str, value: Any) -> Any:
    """It keeps its kind. Formulas have no complex numbers, so one is unknown."""
    value = _scalar(value)
    if type(value) is bool:
        return value
    if isinstance(value, complex) or value is None:
        return UNKNOWN
    if isinstance(value, float) or getattr(value, "is_Float", False):
        return float(value)
    if isinstance(value, list | tuple | Tensor):
        raise ShapeError(f"{name} must be a number, not {value!r}")
    return int_attr(name, value)


def enum_attr(name: str, value: Any, choices: tuple[str, ...], codes: tuple[int, ...]) -> Any:
    """The word, for a word or its code."""
    if isinstance(value := _scalar(value), bool) or not isinstance(value, int):
        return str_attr(name, value, choices)
    if value not in codes:
        options = ", ".join(f"{code} ({word!r})" for code, word in zip(codes, choices, strict=True))
        raise ShapeError(f"{name} must be one of {options}, not {int(value)}")
    return choices[codes.index(value)]


def bool_attr(name: str, value: Any) -> bool:
    if value is True or value is False:
        return value
    if isinstance(value, int) or getattr(value, "shape", None) == ():
        if (number := to_python(value)) in (0, 1):
            return bool(number)
    raise ShapeError(f"{name} must be True or False, not {value!r}")


def str_attr(name: str, value: Any, choices: tuple[str, ...] | None = None) -> Any:
    if type(value) is str and (choices is None or value in choices):
        return value
    value = _scalar(value)
    if not isinstance(value, str):
        raise ShapeError(f"{name} must be a string, not {value!r}")
    return _chosen(name, str(value), choices)


def dtype_attr(name: str, value: Any) -> str:
    try:
        return dtype_name(value)
    except ShapeError as error:
        raise ShapeError(f"{name} must be a dtype: {error}") from None


def tensor_attr(name: str, value: Any) -> Tensor:
    try:
        result = as_tensor(value)
    except ShapeError as error:
        raise ShapeError(f"{name} must be a tensor: {error}") from None
    return result if result.ledger_state is None else _adopted(result)


def _list_attr(read: Callable[..., Any], name: str, values: Any, choices: Any) -> Any:
    if values is UNKNOWN and choices is None and read is not str_attr:
        return values
    values = to_python(values)
    if isinstance(values, str | bytes | set | Mapping) or not hasattr(values, "__len__"):
        raise ShapeError(f"{name} must be a list, not {values!r}")
    each = f"each item of {name}"
    return tuple([read(each, value, choices) for value in values])


def ints_attr(name: str, values: Any, choices: tuple[int, ...] | None = None) -> Any:
    if choices is None and (type(values) is tuple or type(values) is list):
        for value in values:
            if type(value) is not int or not -INT64_MAX <= value <= INT64_MAX:
                break
        else:
            return tuple(values)
    return _list_attr(int_attr, name, values, choices)


def floats_attr(name: str, values: Any, choices: tuple[float, ...] | None = None) -> Any:
    return _list_attr(float_attr, name, values, choices)


def _is_one(value: Any) -> bool:
    if type(value) is tuple or type(value) is list or value is None or value is UNKNOWN:
        return False
    return isinstance(value, str) or not hasattr(to_python(value), "__len__")


# These leave one number as it is, for `spread` to repeat once the length is known.
def int_or_ints_attr(name: str, value: Any) -> Any:
    return int_attr(name, value) if _is_one(value) else ints_attr(name, value)


def float_or_floats_attr(name: str, value: Any) -> Any:
    return float_attr(name, value) if _is_one(value) else floats_attr(name, value)


def spread(value: Any, count: Any) -> Any:
    return value if type(value) is tuple or value is UNKNOWN else fill(value, count)


def strs_attr(name: str, values: Any, choices: tuple[str, ...] | None = None) -> Any:
    return _list_attr(str_attr, name, values, choices)


def count_attr(value: Any) -> int:
    """`output_count`, which decides how many tensors there are and so must be known."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise ShapeError(f"output_count must be an integer, not {value!r}")
    return int(value)


def opset_attr(value: Any, opsets: tuple[int, ...]) -> int:
    """The last of `opsets` that is not after the one asked for."""
    if type(value) is not int or value < opsets[0]:
        raise ShapeError(f"this version holds from opset {opsets[0]} on, not at {value!r}")
    return opsets[-1] if value >= opsets[-1] else max(since for since in opsets if since <= value)
