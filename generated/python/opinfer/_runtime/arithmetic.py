# Copied here by opgen, as support for the generated code. Do not edit.
"""The built-ins on numbers. `floor`, `ceil`, `round` and `abs` are Python's own."""

import math
from typing import Any

from . import symbolic
from .deciding import decided
from .dtypes import to_int
from .errors import FormulaError, ShapeError
from .limits import MAX_POWER_BITS
from .logic import holds, select
from .unknown import UNKNOWN, Partial, Unknown

_FLOATS = (float, symbolic.Real)


def whole(number: Any) -> Any:
    """An element of a value, where only an integer will do."""
    result = to_int(number)
    if not holds(result == number):
        raise ShapeError(f"{number} is not a whole number")
    return result


def power(base: Any, exponent: Any) -> Any:
    """`base ** exponent`. Of two integers it is an integer, so the exponent is not negative."""
    if isinstance(base, _FLOATS) or isinstance(exponent, _FLOATS):
        if isinstance(base, Partial) or isinstance(exponent, Partial):
            return UNKNOWN
        # Unlike `pow`, `sqrt` is rounded correctly everywhere.
        return math.sqrt(base) if exponent == 0.5 and base > 0 else math.pow(base, exponent)
    if type(base) is Unknown or type(exponent) is Unknown:
        return UNKNOWN
    if not holds(exponent >= 0):
        raise ShapeError(f"the integer power {base} ** {exponent} has a negative exponent")
    if isinstance(exponent, symbolic.Symbolic):
        is_small = type(base) is int and 2 <= base <= 256 and decided(exponent <= 64) is True
        return symbolic.rising("pow", base, exponent, most=64) if is_small else UNKNOWN
    if isinstance(base, Partial):
        return base**exponent if exponent * 64 <= MAX_POWER_BITS else UNKNOWN
    if abs(base) > 1 and exponent * abs(base).bit_length() > MAX_POWER_BITS:
        raise ShapeError(f"the power {base} ** {exponent} is too large")
    return base**exponent


def ceil_div(a: Any, b: Any) -> Any:
    if isinstance(a, _FLOATS) or isinstance(b, _FLOATS):
        return math.ceil(a / b)
    return -(-a // b)


def trunc_div(a: Any, b: Any) -> Any:
    """Division that rounds toward zero, as C++ and ONNX do."""
    if isinstance(a, _FLOATS) or isinstance(b, _FLOATS):
        return math.trunc(a / b)
    agree = select(b > 0, a >= 0, a <= 0)
    return a // b if agree is True else select(agree, a // b, -(-a // b))


def isqrt(number: Any) -> Any:
    if not holds(number >= 0):
        raise FormulaError(f"{number} has no square root")
    return symbolic.rising("isqrt", number) if isinstance(number, Partial) else math.isqrt(number)


def minimum(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return b if b < a else a
    if type(a) is symbolic.Dim or type(b) is symbolic.Dim:
        if isinstance(a, int | symbolic.Dim) and isinstance(b, int | symbolic.Dim):
            return symbolic.minimum(a, b)
    elif type(a) is Unknown or type(b) is Unknown:
        return a if a is b else UNKNOWN
    return select(b < a, b, a)


def maximum(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return b if b > a else a
    if type(a) is symbolic.Dim or type(b) is symbolic.Dim:
        if isinstance(a, int | symbolic.Dim) and isinstance(b, int | symbolic.Dim):
            return symbolic.maximum(a, b)
    elif type(a) is Unknown or type(b) is Unknown:
        return a if a is b else UNKNOWN
    return select(b > a, b, a)


def clamp(number: Any, low: Any, high: Any) -> Any:
    return minimum(maximum(number, low), high)


def _reduce(name: str, pick: Any, items: Any, default: Any) -> Any:
    if type(items) is Unknown:
        return UNKNOWN
    if not items:
        if default is None:
            raise FormulaError(f"an empty sequence has no {name}")
        return default
    result = items[0]
    for item in items[1:]:
        result = pick(result, item)
    return result


def min_of(items: Any, default: Any = None) -> Any:
    return _reduce("min", minimum, items, default)


def max_of(items: Any, default: Any = None) -> Any:
    return _reduce("max", maximum, items, default)


def sum_of(items: Any) -> Any:
    if type(items) is Unknown:
        return UNKNOWN
    if len(items) > 8 and (whole := symbolic.add_at_once(items)) is not None:
        return whole
    # Python's own `sum` compensates for rounding from 3.12 on, which other targets do not.
    total = 0
    for item in items:
        total = total + item
    return total


def prod(items: Any) -> Any:
    """The product. An integer 0 decides it, whatever else is unknown."""
    if type(items) is Unknown:
        return UNKNOWN
    result = math.prod(items)
    if type(result) is Unknown and any(type(item) is int and item == 0 for item in items):
        return 0
    return result


def unknown_dim(low: Any = 0, high: Any = None) -> Any:
    """A dim that depends on data. It is known all the same if its bounds meet."""
    if low is high and low is not UNKNOWN:
        return low
    low = low.low if type(low) is Unknown else low
    high = high.high if type(high) is Unknown else high
    return low if high is not None and (low == high) is True else Unknown(low, high)
