# Copied here by opgen, as support for the generated code. Do not edit.
"""`& | << >>` and `bit_length`, on integers of any size in two's complement."""

from typing import Any

from . import symbolic
from .arithmetic import power
from .errors import FormulaError, ShapeError
from .limits import MAX_POWER_BITS
from .logic import holds
from .unknown import UNKNOWN, Partial, Unknown

# A mask with more runs of ones would give a formula that nobody could read.
_MAX_RUNS = 4


def _masked(number: Any, mask: int) -> Any:
    """`number & mask` in arithmetic, which named dims have."""
    if mask < 0:
        return number - _masked(number, ~mask)
    if (mask & ~(mask << 1)).bit_count() > _MAX_RUNS:
        return UNKNOWN
    total = 0
    while mask:
        start = mask & -mask
        rest = mask & (mask + start)
        total += number // start % ((mask - rest) // start + 1) * start
        mask = rest
    return total


def bit_and(a: Any, b: Any) -> Any:
    if isinstance(a, Partial):
        return UNKNOWN if isinstance(b, Partial) else _masked(a, b)
    return _masked(b, a) if isinstance(b, Partial) else a & b


def bit_or(a: Any, b: Any) -> Any:
    if isinstance(a, Partial):
        return bit_and(a, -1 - b) + b
    return bit_and(b, -1 - a) + a if isinstance(b, Partial) else a | b


def _check_count(count: Any) -> None:
    if not holds(count >= 0):
        raise FormulaError(f"a number cannot be shifted by {count} bits")


def shift_left(number: Any, count: Any) -> Any:
    _check_count(count)
    if isinstance(count, Partial):
        return number * power(2, count)
    if count <= MAX_POWER_BITS:
        return number * (1 << count)
    if not holds(number == 0):
        raise ShapeError(f"the shift {number} << {count} is too large")
    return 0


def shift_right(number: Any, count: Any) -> Any:
    _check_count(count)
    if isinstance(count, Partial) or type(number) is Unknown:
        return UNKNOWN if type(number) is Unknown else number // power(2, count)
    if isinstance(number, Partial):
        return number // (1 << count) if count <= MAX_POWER_BITS else UNKNOWN
    return number >> count


def bit_length(number: Any) -> Any:
    if isinstance(number, Partial):
        return symbolic.rising("bit_length", abs(number))  # type: ignore[arg-type]
    return number.bit_length()
