"""The functions that are no polynomials: what each computes, and what a solver is told of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from opgen.prover import terms
from opgen.prover.terms import Formula, Term, all_of, bounds, equal, implies, is_zero, ite
from opgen.runtime.dtypes import cast

# The bits of precision of the float types that formulas can round to.
PRECISION = {"float64": 53, "float32": 24, "float16": 11, "bfloat16": 8}


class Table:
    """A function of integers with few values each. It is -1 where it has no entry."""

    def __init__(self, entries: Mapping[Any, int]) -> None:
        self.entries = entries

    def __call__(self, *args: Formula) -> Formula:
        if not any(type(arg) is Term for arg in args):
            return self.entries.get(args, -1)
        listed = [terms.values_of(arg) for arg in args]
        rows = {
            row: value
            for row, value in self.entries.items()
            if all(own is None or key in own for key, own in zip(row, listed, strict=True))
        }
        values = {*rows.values()}
        if None in listed or len(rows) < math.prod(len(own or ()) for own in listed):
            values.add(-1)
        return _atom("table", (self, *args), "int", min(values), max(values), frozenset(values))


def _atom(op: str, args: tuple[Any, ...], sort: str, *traits: Any) -> Formula:
    store = next((arg.store for arg in args if type(arg) is Term), None)
    if store is None:
        return KINDS[op].compute(*args)
    if traits and traits[0] == traits[1]:
        return traits[0]
    return store.term(op, args, args, sort, *traits)


def floor_div(a: Formula, b: Formula) -> Formula:
    if type(b) is not Term:
        if type(a) is not Term or not b:
            return b and a // b
        if b < 0:
            return floor_div(-a, -b)
        found = terms.parts(a)
        whole = {key: c // b for key, c in found.items() if not key or c % b == 0}
        out = terms.polynomial(whole)
        rest = a - out * b
        if type(rest) is not Term:
            return out
        low, high = (it if type(it) is float else it // b for it in bounds(rest))
        return out + _atom("div", (rest, b), "int", low, high)
    (key, factor), *others = terms.parts(b).items()
    found = terms.parts(a)
    if not others and all(c % factor == 0 for c in found.values()):
        try:
            exact = {terms.without(own, key): c // factor for own, c in found.items() if c}
        except ValueError:
            pass
        else:
            return ite(is_zero(b), 0, terms.polynomial(exact))
    low, high = bounds(a)
    most = max(-low, high)
    return _atom(
        "div", (a, b), "int", *((min(low, 0), max(high, 0)) if b.low >= 0 else (-most, most))
    )


def is_negative(x: Formula) -> Formula:
    """`x < 0`, written so that the signs of its parts decide it where they can."""
    if type(x) is not Term or x.low >= 0:
        return x < 0
    if (x, None) not in x.store.tests:
        test = x < 0
        if x.op == "ite":
            test = ite(x.args[0], *map(is_negative, x.args[1:]))
        elif x.op == "div":
            a, b = x.args
            test = ite(is_negative(b), a > 0, is_negative(a) & terms.not_(is_zero(b)))
        elif x.op == "floor":
            test = is_negative(x.args[0])
        elif x.op == "round" or (x.op == "sum" and all(factor > 0 for _, factor in x.args)):
            test &= terms.any_of(map(is_negative, x.children))
        x.store.tests[x, None] = test
    return x.store.tests[x, None]


def remainder(a: Formula, b: Formula) -> Formula:
    return a - b * floor_div(a, b)


def quotient(a: Formula, b: Formula) -> Formula:
    if type(b) is not Term:
        return b and a * Fraction(1, 1) * (1 / Fraction(b))
    return _atom(
        "quotient", (a, b), "real", 0 if min(bounds(a)[0], b.low) >= 0 else -math.inf, math.inf
    )


def floor(x: Formula) -> Formula:
    if type(x) is Term and x.sort == "int":
        return x
    return _atom(
        "floor", (x,), "int", *(b if type(b) is float else math.floor(b) for b in bounds(x))
    )


def rounded(x: Formula, dtype: str = "float64") -> Formula:
    """The nearest number of a float type."""
    low, high = bounds(x)
    if type(x) is Term:
        is_small = x.sort == "int" and max(-low, high) <= 2 ** PRECISION[dtype]
        if is_small or (x.op == "round" and dtype in ("float64", x.args[1])):
            return x
    # The float nearest to a whole number is a whole number.
    sort = "int" if terms.is_whole(x) else "real"
    return _atom("round", (x, dtype), sort, min(low * 2, 0), max(high * 2, 0))


def isqrt(x: Formula) -> Formula:
    high = bounds(x)[1]
    return _atom("isqrt", (x,), "int", 0, high if type(high) is float else math.isqrt(max(high, 0)))


def bit_and(a: Formula, b: Formula) -> Formula:
    if type(a) is Term and type(b) is Term:
        low = 0 if max(a.low, b.low) >= 0 else -math.inf
        args = (a, b) if a.id < b.id else (b, a)
        return a if a is b else _atom("bit_and", args, "int", low, max(a.high, b.high, 0))
    number, mask = (a, b) if type(a) is Term else (b, a)
    if mask < 0:
        return number - bit_and(number, ~mask)
    runs = []
    while mask:
        start = mask & -mask
        rest = mask & (mask + start)
        runs.append(remainder(floor_div(number, start), (mask - rest) // start + 1) * start)
        mask = rest
    return terms.total(runs)


def float_power(base: Formula, exponent: Formula) -> Formula:
    return _atom("pow", (base, exponent), "real")


def _nearest(x: Any, dtype: str) -> Any:
    return terms.exactly(cast(float(x), dtype))


def _power(base: Any, exponent: Any) -> Any:
    if (base < 0 and exponent != int(exponent)) or (base == 0 and exponent < 0):
        return 0
    return terms.exactly(math.sqrt(base) if exponent * 2 == 1 else math.pow(base, exponent))


def _div_facts(q: Term, a: Formula, b: Formula) -> Iterable[Formula]:
    rest = a - b * q
    yield implies(b > 0, (rest >= 0) & (rest < b))
    yield implies(b < 0, (rest <= 0) & (rest > b))
    yield implies(is_zero(b), is_zero(q))
    if type(b) is Term:
        for x, y in ((a, b), (-a, -b)):
            size = ite(x >= 0, (q >= 0) & (q <= x) & equal(x >= y, q >= 1), (q < 0) & (q >= x))
            yield implies(y > 0, size)
        yield implies(equal(b, 1), equal(q, a))


def _quotient_facts(q: Term, a: Formula, b: Formula) -> Iterable[Formula]:
    yield ite(is_zero(b), is_zero(q), equal(q * b, a))


def _round_facts(r: Term, x: Formula, dtype: str) -> Iterable[Formula]:
    bits = PRECISION[dtype]
    # Narrow types are reached by way of wider ones, which rounds more than once.
    error = x * Fraction(1, 2 ** (bits - (dtype != "float64")))
    yield ite(x >= 0, (r >= x - error) & (r <= x + error), (r <= x - error) & (r >= x + error))
    below = floor(x)
    between = ite(equal(below, x), equal(r, x), (r >= below) & (r <= below + 1))
    yield implies((x >= -(2**bits)) & (x <= 2**bits), between)


def _isqrt_facts(r: Term, x: Formula) -> Iterable[Formula]:
    yield ite(x >= 0, (r * r <= x) & ((r + 1) * (r + 1) > x), is_zero(r))


def _and_facts(r: Term, a: Formula, b: Formula) -> Iterable[Formula]:
    for x, y in ((a, b), (b, a)):
        yield implies(x >= 0, (r >= 0) & (r <= x))
        yield implies(equal(x, -1) | equal(x, y), equal(r, y))
        if equal(x - 1, y) is True and type(x.high) is int:
            powers = [1 << bit for bit in range(x.high.bit_length())]
            yield equal(is_zero(r), terms.member(x, [0, *powers]))
    yield implies((a < 0) & (b < 0), (r <= a) & (r <= b))
    yield implies((a >= 0) & (b >= 0), r <= a + b - r)
    yield implies((a < 0) & (b < 0), r > a + b)


def _power_facts(r: Term, base: Formula, exponent: Formula) -> Iterable[Formula]:
    yield implies(base > 0, r > 0)
    yield implies((base >= 1) & (exponent >= 0), r >= 1)
    yield implies(is_zero(base) & (exponent > 0), is_zero(r))
    if equal(exponent * 2, 1) is True:
        error = base * Fraction(1, 2**50)
        yield implies(base >= 0, (r * r >= base - error) & (r * r <= base + error))


class Kind(NamedTuple):
    make: Callable[..., Formula]
    # On constants. It raises OverflowError where a float would be infinite.
    compute: Callable[..., Any]
    # What is true of the result, given as the first argument.
    facts: Callable[..., Iterable[Formula]] = lambda *_: ()


KINDS = {
    "table": Kind(Table.__call__, Table.__call__),
    "div": Kind(floor_div, lambda a, b: b and a // b, _div_facts),
    "quotient": Kind(quotient, lambda a, b: b and Fraction(a) / b, _quotient_facts),
    "floor": Kind(floor, math.floor, lambda r, x: [r <= x, r + 1 > x]),
    "round": Kind(rounded, _nearest, _round_facts),
    "isqrt": Kind(isqrt, lambda x: math.isqrt(max(x, 0)), _isqrt_facts),
    "bit_and": Kind(bit_and, lambda a, b: a & b, _and_facts),
    "pow": Kind(float_power, _power, _power_facts),
}


def facts_of(atom: Term) -> Formula:
    return all_of(KINDS[atom.op].facts(atom, *atom.args))
