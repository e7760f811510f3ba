# Copied here by opgen, as support for the generated code. Do not edit.
"""Symbolic floats, kept as ratios only where the ratio is what double arithmetic gives.

A product or sum of doubles is exact while it has at most 53 significant bits. No formula can
promise that for every int64, so a result is kept if it is exact for all sizes up to `REACH`.
"""

import math
from functools import lru_cache
from typing import Any

from ...unknown import UNKNOWN
from ..facts import Facts
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.nodes import Cond, Dim, Int, Real
from . import integers, logic

REACH = 2**28

Ratio = tuple[Int, Int, int]
"""Top, bottom and the bits rounded to, as in `Real`."""


def ratio_of(x: Int | float | Real) -> Ratio | None:
    """None for an infinity or NaN."""
    if isinstance(x, Real):
        return x.top, x.bottom, x.rounded
    if isinstance(x, float):
        return (*x.as_integer_ratio(), 0) if math.isfinite(x) else None
    return x, 1, 0


def from_ratio(top: Int, bottom: Int, rounded: int = 0) -> float | Real:
    if isinstance(bottom, Dim):
        quotient, rest = poly.long_divide(top, bottom)
        if poly.is_constant(rest, 0):
            top, bottom = quotient, 1
    common = math.gcd(poly.content(top), poly.content(bottom))
    top, bottom = poly.cancel(top, (), common), poly.cancel(bottom, (), common)
    if isinstance(bottom, int):
        if rounded == 24 and (isinstance(top, int) or bottom.bit_count() == 1):
            shift = 26 + bottom.bit_length() if isinstance(top, int) else 0
            scaled = poly.multiply(top, 1 << shift)
            if shift:
                return from_ratio(integers.single(scaled, bottom), 1 << shift)
            return from_ratio(integers.single(scaled), bottom)
        if isinstance(top, int):
            return top / bottom
        if bottom.bit_count() == 1:
            rounded = 0
    return n.real(top, bottom, rounded)


def magnitude(a: Int, reach: float) -> float:
    """About the largest that `a` gets while no product of names in it exceeds `reach`."""
    total = 0.0
    for monomial, factor in poly.terms_of(a):
        product = float(min(abs(factor), 2**200))
        for part in monomial:
            share = reach ** (1 / len(monomial))
            if part.kind == n.NAME:
                size = share
            elif part.kind in (n.DIV, n.SINGLE):
                size = magnitude(part.args[0], share) / min(part.args[1], 2**200) + 1
            else:
                size = max(magnitude(arg, share) for arg in part.args if not isinstance(arg, Cond))
            product *= min(size, max(part.high, -part.low))
        total += product
    return total


@lru_cache(n.MEMO_SIZE)
def _fits(a: Int) -> bool:
    """Whether a double holds `a` exactly, within reach. Powers of two cost no bits."""
    common = poly.content(a)
    return not common or magnitude(poly.cancel(a, (), common & -common), REACH) <= 2**53


def _exact(top: Int, bottom: Int) -> Any:
    in_range = max(poly.content(top), poly.content(bottom)) < 2**512
    return from_ratio(top, bottom) if in_range and _fits(top) else UNKNOWN


def _cross(a: Ratio, b: Ratio) -> tuple[Int, Int, Int]:
    """Both tops over one bottom."""
    if poly.identical(a[1], b[1]):
        return a[0], b[0], a[1]
    return poly.multiply(a[0], b[1]), poly.multiply(b[0], a[1]), poly.multiply(a[1], b[1])


def add(a: Ratio, b: Ratio, sign: int) -> Any:
    if a[2] or b[2]:
        return UNKNOWN
    left, right, bottom = _cross(a, b)
    return _exact(poly.add(left, right, sign), bottom)


def multiply(a: Ratio, b: Ratio) -> Any:
    for x, unit in ((a, b), (b, a)):
        if isinstance(unit[0], int) and abs(unit[0]) == 1 and poly.is_constant(unit[1], 1):
            return from_ratio(poly.multiply(x[0], unit[0]), x[1], x[2])
    if a[2] or b[2]:
        return UNKNOWN
    return _exact(poly.multiply(a[0], b[0]), poly.multiply(a[1], b[1]))


def divide(a: Ratio, b: Ratio, facts: Facts) -> Any:
    """`a / b`, for a `b` that is not 0."""
    if a[2] or b[2]:
        return UNKNOWN
    top, bottom, _ = _cross(a, b)
    low, high = facts.span(bottom)
    if high <= 0:
        top, bottom = poly.negate(top), poly.negate(bottom)
    elif low < 0:
        return UNKNOWN
    result = from_ratio(top, bottom, 53)
    if not isinstance(result, Real):
        return result
    if not result.rounded:
        return _exact(result.top, result.bottom)
    # Rounding cannot carry a quotient across a whole or half number while its top is this small.
    return result if magnitude(result.top, REACH) <= 2**52 else UNKNOWN


def difference(a: Ratio, b: Ratio) -> Int | None:
    """An integer with the sign of `a - b`, or None where rounding may decide that sign."""
    left, right, _ = _cross(a, b)
    if 24 in (a[2], b[2]):
        return None
    if (a[2] or b[2]) and max(magnitude(left, REACH), magnitude(right, REACH)) > 2**52:
        return None
    return poly.subtract(left, right)


def choose(condition: Cond, a: Ratio, b: Ratio, facts: Facts) -> Any:
    if 24 in (a[2], b[2]):
        return UNKNOWN
    rounded = a[2] or b[2]
    if rounded and max(magnitude(a[0], REACH), magnitude(b[0], REACH)) > 2**52:
        return UNKNOWN
    if isinstance(a[1], Dim) or isinstance(b[1], Dim):
        top, bottom = (integers.choose(condition, a[i], b[i], facts) for i in (0, 1))
        return from_ratio(top, bottom, rounded)
    left, right, bottom = _cross(a, b)
    return from_ratio(integers.choose(condition, left, right, facts), bottom, rounded)


def to_integer(x: Real, how: str, facts: Facts) -> Any:
    top, bottom = x.top, x.bottom

    def floor(value: Int) -> Int:
        if x.rounded == 24:
            assert isinstance(bottom, int)
            return integers.single(value, bottom)
        return integers.floor_divide(value, bottom)

    if how == "round":
        return UNKNOWN if x.rounded == 24 else _half_to_even(top, bottom, facts)
    sign = logic.simplify(logic.not_negative(top), facts) if how == "trunc" else how == "floor"
    if sign is True:
        return floor(top)
    ceiling = poly.negate(floor(poly.negate(top)))
    return ceiling if sign is False else integers.choose(sign, floor(top), ceiling, facts)


def _half_to_even(top: Int, bottom: Int, facts: Facts) -> Int:
    if isinstance(bottom, int) and bottom % 2:
        return integers.floor_divide(poly.add(top, bottom // 2), bottom)
    raised = poly.add(bottom, top, 2)
    half_up = integers.floor_divide(raised, poly.multiply(bottom, 2))
    past_odd = integers.remainder(poly.add(raised, bottom, 2), poly.multiply(bottom, 4))
    odd_tie = logic.simplify(logic.is_zero(past_odd), facts)
    if isinstance(odd_tie, bool):
        return poly.add(half_up, -odd_tie)
    return poly.subtract(half_up, integers.choose(odd_tie, 1, 0, facts))


def round_single(x: Ratio, facts: Facts) -> Any:
    top, bottom, rounded = x
    if isinstance(bottom, Dim):
        return UNKNOWN
    low, high = facts.span(top)
    if not rounded and max(high, -low) <= 2**24 and bottom < 2**100:
        return from_ratio(top, bottom)
    # Past these sizes float32's exponent runs out, or rounding twice differs from rounding once.
    if bottom >= (2**24 if rounded else 2**100) or magnitude(top, REACH) > 2**100:
        return UNKNOWN
    return from_ratio(top, bottom, 24)
