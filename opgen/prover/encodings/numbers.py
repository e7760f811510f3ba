"""Operators, and the built-ins on numbers and truth values."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from opgen.ir import builtins as b
from opgen.prover import atoms, terms
from opgen.prover.encodings.table import ENCODINGS, encodes, plain
from opgen.prover.machine import Machine
from opgen.prover.terms import Formula, Term, Unencodable, is_zero, ite, not_
from opgen.prover.values import DataDim, Float, Value
from opgen.runtime.limits import MAX_POWER_BITS

DIVIDES_BY_ZERO = "divides by zero"
NO_RESULT = "has no result"
_MOST_BITS = 64
_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def exact(x: Value) -> Formula:
    """A number of any kind as a term."""
    if type(x) is Float:
        if x.is_infinite:
            raise Unencodable("it computes with an infinity")
        return x.exact
    return x.size if type(x) is DataDim else ite(x, 1, 0) if terms.is_truth(x) else x


def as_float(x: Value) -> Formula:
    return exact(x) if type(x) is Float else atoms.rounded(exact(x))


def _scales_exactly(x: Formula) -> bool:
    """Whether it is a power of two, by which a float is multiplied with no rounding."""
    return type(x) is not Term and (abs(x.numerator) * x.denominator).bit_count() == 1


@plain
def binary(m: Machine, left: Value, right: Value, op: str) -> Value:
    if op in _ORDER or op in ("==", "!="):
        return _compare(left, right, op)
    has_float = Float in (type(left), type(right))
    x, y = map(as_float if has_float else exact, (left, right))
    if op in _RING:
        result = _RING[op](x, y)
        is_exact = op == "*" and (_scales_exactly(x) or _scales_exactly(y))
        return Float(result if is_exact else atoms.rounded(result)) if has_float else result
    m.fault(is_zero(y), DIVIDES_BY_ZERO)
    if op == "/":
        if _scales_exactly(y):
            return Float(atoms.quotient(as_float(left), y))
        return Float(atoms.rounded(atoms.quotient(x, y)))
    whole = atoms.floor(atoms.quotient(x, y)) if has_float else m.context(atoms.floor_div(x, y))
    result = whole if op == "//" else x - y * whole
    return Float(atoms.rounded(result)) if has_float else result


def _compare(left: Value, right: Value, op: str) -> Formula:
    infinite = [it.exact if type(it) is Float and it.is_infinite else 0 for it in (left, right)]
    x, y = infinite if any(infinite) else (exact(left), exact(right))
    if op in _ORDER:
        return _ORDER[op](x, y)
    same = x == y if any(infinite) else terms.equal(x, y)
    return same if op == "==" else not_(same)


@plain
def negative(m: Machine, x: Value) -> Value:
    return Float(-x.exact) if type(x) is Float else -exact(x)


@encodes(b.ABS)
@plain
def _abs(m: Machine, x: Value) -> Value:
    return m.select(_compare(x, 0, "<"), negative(m, x), x if type(x) is Float else exact(x))


def _ceil(x: Formula) -> Formula:
    return -atoms.floor(-x)


def truncated(x: Formula) -> Formula:
    return ite(x >= 0, atoms.floor(x), _ceil(x))


def _nearest(x: Formula) -> Formula:
    up = atoms.floor(x + Fraction(1, 2))
    return up - ite(terms.equal(up, x + Fraction(1, 2)), atoms.remainder(up, 2), 0)


def _rounding(how: Callable[[Formula], Formula], m: Machine, x: Value) -> Value:
    return m.each(lambda it: how(exact(it)) if type(it) is Float else exact(it), x)


for _row, _how in {b.FLOOR: atoms.floor, b.CEIL: _ceil, b.ROUND: _nearest}.items():
    ENCODINGS[_row] = partial(_rounding, _how)
ENCODINGS[b.TO_INT] = partial(_rounding, truncated)


@encodes(b.TO_FLOAT)
@plain
def _to_float(m: Machine, x: Value) -> Value:
    return x if type(x) is Float else Float(as_float(x))


@encodes(b.F32)
@plain
def _f32(m: Machine, x: Value) -> Value:
    return Float(atoms.rounded(as_float(x), "float32"))


@encodes(b.WHOLE)
@plain
def _whole(m: Machine, x: Value) -> Value:
    if type(x) is not Float:
        return x if type(x) is DataDim else exact(x)
    m.refuse(not_(terms.equal(atoms.floor(exact(x)), exact(x))))
    return atoms.floor(exact(x))


@encodes(b.CEIL_DIV)
@plain
def _ceil_div(m: Machine, x: Value, y: Value) -> Value:
    if Float in (type(x), type(y)):
        return _ceil(exact(binary(m, x, y, "/")))
    return -binary(m, -exact(x), y, "//")


@encodes(b.TRUNC_DIV)
@plain
def _trunc_div(m: Machine, x: Value, y: Value) -> Value:
    if Float in (type(x), type(y)):
        return truncated(exact(binary(m, x, y, "/")))
    agree = ite(exact(y) > 0, exact(x) >= 0, exact(x) <= 0)
    return ite(agree, binary(m, x, y, "//"), _ceil_div(m, x, y))


@encodes(b.ISQRT)
@plain
def _isqrt(m: Machine, x: Value) -> Value:
    m.fault(exact(x) < 0, NO_RESULT)
    return atoms.isqrt(exact(x))


@encodes(b.POWER)
@plain
def _power(m: Machine, base: Value, exponent: Value) -> Value:
    if Float in (type(base), type(exponent)):
        x, y = as_float(base), as_float(exponent)
        is_fraction = not_(terms.equal(atoms.floor(y), y))
        m.fault(((x < 0) & is_fraction) | (is_zero(x) & (y < 0)), NO_RESULT)
        return Float(atoms.float_power(x, y))
    x, y = exact(base), exact(exponent)
    m.refuse(y < 0)

    def raised(count: int) -> Value:
        if count:
            least = max(2, 2 ** (MAX_POWER_BITS // count))
            m.refuse((x >= least) | (x <= -least))
        if type(x) is Term and count > _MOST_BITS:
            raise Unencodable("it has too high a power")
        return math.prod([x] * count) if type(x) is Term else x**count

    most = None if type(x) is Term else _MOST_BITS
    return m.count(y, raised, "has an exponent of at most {}", most)


@encodes(b.BIT_AND)
@plain
def _bit_and(m: Machine, x: Value, y: Value) -> Value:
    return atoms.bit_and(exact(x), exact(y))


@encodes(b.BIT_OR)
@plain
def _bit_or(m: Machine, x: Value, y: Value) -> Value:
    return exact(x) + exact(y) - atoms.bit_and(exact(x), exact(y))


def _shift(m: Machine, count: Value, shifted: Callable[[int], Value]) -> Value:
    m.fault(exact(count) < 0, NO_RESULT)
    return m.count(exact(count), shifted, "shifts by at most {} bits", _MOST_BITS)


@encodes(b.SHIFT_LEFT)
@plain
def _shift_left(m: Machine, x: Value, count: Value) -> Value:
    def shifted(bits: int) -> Value:
        m.refuse(not_(is_zero(exact(x))) & (bits > MAX_POWER_BITS))
        return exact(x) * (1 << bits) if bits <= MAX_POWER_BITS else 0

    return _shift(m, count, shifted)


@encodes(b.SHIFT_RIGHT)
@plain
def _shift_right(m: Machine, x: Value, count: Value) -> Value:
    def shifted(bits: int) -> Value:
        if bits > MAX_POWER_BITS:
            raise Unencodable("it shifts by too many bits")
        return atoms.floor_div(exact(x), 1 << bits)

    return _shift(m, count, shifted)


@encodes(b.BIT_LENGTH)
@plain
def _bit_length(m: Machine, x: Value) -> Value:
    size = _abs(m, x)
    if type(size) is not Term:
        return size.bit_length()
    result = most = min(size.high, 2**_MOST_BITS - 1).bit_length()
    for bits in reversed(range(most)):
        result = ite(size < 1 << bits, bits, result)
    return m.branch(size < 1 << most, lambda: result, partial(m.beyond, f"is at most {most}"))


@encodes(b.MINIMUM)
def minimum(m: Machine, x: Value, y: Value) -> Value:
    return m.each(lambda p, q: m.select(_compare(q, p, "<"), _moved(q), _moved(p)), x, y)


@encodes(b.MAXIMUM)
def maximum(m: Machine, x: Value, y: Value) -> Value:
    return m.each(lambda p, q: m.select(_compare(q, p, ">"), _moved(q), _moved(p)), x, y)


def _moved(x: Value) -> Value:
    return x.size if type(x) is DataDim else x


@encodes(b.CLAMP)
def _clamp(m: Machine, x: Value, low: Value, high: Value) -> Value:
    return minimum(m, maximum(m, x, low), high)


def _extreme(pick: Callable[..., Value], m: Machine, items: Value, default: Value = None) -> Value:
    def of(own: tuple[Value, ...]) -> Value:
        m.fault(not own and default is None, NO_RESULT)
        return functools.reduce(partial(pick, m), own) if own else default

    return m.each(of, items)


ENCODINGS[b.MIN_OF], ENCODINGS[b.MAX_OF] = partial(_extreme, minimum), partial(_extreme, maximum)


@encodes(b.SUM_OF)
@plain
def _sum(m: Machine, items: tuple[Value, ...]) -> Value:
    return functools.reduce(lambda total, item: binary(m, total, item, "+"), items, 0)


@encodes(b.PROD)
@plain
def prod(m: Machine, items: tuple[Value, ...]) -> Value:
    return functools.reduce(lambda total, item: binary(m, total, item, "*"), items, 1)


@encodes(b.UNKNOWN_DIM)
def _data_dim(m: Machine, low: Value = 0, high: Value = None) -> Value:
    size = m.space.data_dim(len(m.data_dims))
    m.data_dims.append((m.path, low, high))

    def within(least: Value, most: Value) -> Value:
        own = size if most is None else minimum(m, size, most)
        return DataDim(maximum(m, own, least))

    return m.each(within, low, high)


@encodes(b.ALL_OF)
@plain
def every(m: Machine, tests: tuple[Value, ...]) -> Value:
    if all(map(terms.is_truth, tests)):
        return terms.all_of(tests)
    return functools.reduce(partial(m.each, operator.and_), tests)


def negation(m: Machine, test: Value) -> Value:
    return m.each(not_, test)


@encodes(b.ANY_OF)
@plain
def some(m: Machine, tests: tuple[Value, ...]) -> Value:
    return negation(m, every(m, tuple(negation(m, test) for test in tests)))


@encodes(b.EQUAL)
@plain
def equal(m: Machine, x: Value, y: Value) -> Value:
    if type(x) is tuple and type(y) is tuple:
        return len(x) == len(y) and every(m, tuple(map(partial(equal, m), x, y)))
    if x is None or y is None or tuple in (type(x), type(y)):
        return x is y
    return terms.equal(x, y) if terms.is_truth(x) and terms.is_truth(y) else _compare(x, y, "==")


def _bounded(op: str, m: Machine, items: Value, bound: Value) -> Value:
    def of(own: Value) -> Value:
        listed = own if type(own) is tuple else (own,)
        return every(m, tuple(binary(m, item, bound, op) for item in listed))

    return m.each(of, items)


ENCODINGS[b.AT_LEAST], ENCODINGS[b.AT_MOST] = partial(_bounded, ">="), partial(_bounded, "<=")
