# Copied here by opgen, as support for the generated code. Do not edit.
"""Operators on any mix of plain, unknown and symbolic scalars.

Each picks the integer, real or logical algebra by its operands' types, applies the ledger's
facts, and answers `UNKNOWN` where a formula grows too large.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, wraps
from numbers import Integral
from numbers import Real as RealNumber
from typing import Any

from ...errors import ShapeError
from ...limits import INT64_MAX
from ...unknown import UNKNOWN, Unknown
from ..facts import NO_FACTS, Facts, opposite
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.nodes import Cond, Dim, Int, Real, Symbolic, TooLarge
from . import inexact, integers, logic, reals
from .ledger import Ledger, Quiet, current, current_facts, require

_INTEGERS = (int, Dim)
_TRUTHS = (bool, Cond)


def _number(x: Any) -> Any:
    """An int, Dim, float or Real; None for what is no number."""
    if type(x) in (int, Dim, float, Real):
        return x
    if isinstance(x, Cond):
        return integers.choose(x, 1, 0)
    if isinstance(x, Integral):
        return int(x)
    return float(x) if isinstance(x, RealNumber) else None


def _mixed(
    a: Any, b: Any, on_integers: Callable[..., Any], on_ratios: Callable[..., Any], *extra: Any
) -> Any:
    if isinstance(a, Unknown) or isinstance(b, Unknown):
        return UNKNOWN
    try:
        a, b = _number(a), _number(b)
        if a is None or b is None:
            return NotImplemented
        if type(a) in _INTEGERS and type(b) in _INTEGERS:
            return on_integers(a, b, *extra)
        left, right = reals.ratio_of(a), reals.ratio_of(b)
        return UNKNOWN if left is None or right is None else on_ratios(left, right, *extra)
    except TooLarge:
        return UNKNOWN


def _pure(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Memoises an operator that does not depend on the ledger."""
    cached = lru_cache(n.MEMO_SIZE, typed=True)(function)

    @wraps(function)
    def operator(a: Any, b: Any) -> Any:
        # Other types may be unhashable, or answer the cache's `==` with a formula.
        return cached(a, b) if type(a) in _INTEGERS and type(b) in _INTEGERS else function(a, b)

    return operator


def _sum(a: Int, b: Int, sign: int) -> Int:
    return integers.settle(poly.add(a, b, sign))


@_pure
def add(a: Any, b: Any) -> Any:
    return _mixed(a, b, _sum, reals.add, 1)


def add_at_once(items: Sequence[Any]) -> Any:
    """The sum of plain polynomials, without the sums on the way. None for other items."""
    if not all(type(x) is int or (type(x) is Dim and not x.depth) for x in items):
        return None
    try:
        return poly.from_terms(term for x in items for term in poly.terms_of(x))
    except TooLarge:
        return UNKNOWN


@_pure
def subtract(a: Any, b: Any) -> Any:
    return _mixed(a, b, _sum, reals.add, -1)


@_pure
def multiply(a: Any, b: Any) -> Any:
    result = _mixed(a, b, poly.multiply, reals.multiply)
    return inexact.scaled(a, "*", b) if result is UNKNOWN else result


def _check_divisor(b: Any) -> None:
    if not require(b != 0):
        raise ZeroDivisionError("division by zero")


def _floor_ratio(a: reals.Ratio, b: reals.Ratio) -> Any:
    quotient = reals.divide(a, b, current_facts())
    return to_float(math.floor(quotient))


def _remainder_ratio(a: reals.Ratio, b: reals.Ratio) -> Any:
    return reals.from_ratio(*a) - reals.from_ratio(*b) * _floor_ratio(a, b)


def floor_divide(a: Any, b: Any) -> Any:
    _check_divisor(b)
    return _mixed(a, b, integers.floor_divide, _floor_ratio)


def remainder(a: Any, b: Any) -> Any:
    _check_divisor(b)
    return _mixed(a, b, integers.remainder, _remainder_ratio)


def _divide_integers(a: Int, b: Int, facts: Facts) -> Any:
    return reals.divide((a, 1, 0), (b, 1, 0), facts)


def divide(a: Any, b: Any) -> Any:
    _check_divisor(b)
    result = _mixed(a, b, _divide_integers, reals.divide, current_facts())
    return inexact.scaled(a, "/", b) if result is UNKNOWN else result


def power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, float) and exponent.is_integer():
        base, exponent = to_float(base), int(exponent)
    if not isinstance(exponent, int) or not 0 <= exponent <= 32:
        return UNKNOWN
    return math.prod([base] * exponent, start=1.0 if isinstance(base, Real) else 1)


def to_integer(x: Symbolic, how: str) -> Any:
    try:
        return reals.to_integer(x, how, current_facts()) if isinstance(x, Real) else _number(x)
    except TooLarge:
        return UNKNOWN


def to_float(x: Any) -> Any:
    """A scalar as a double."""
    return x * 1.0


def round_f32(x: Any) -> Any:
    """A symbolic scalar rounded to float32."""
    return _mixed(x, 1.0, poly.multiply, lambda a, _: reals.round_single(a, current_facts()))


def _test(difference: Int, relation: str) -> Any:
    if relation == ">=":
        return logic.not_negative(difference)
    if relation == ">":
        return logic.not_negative(poly.add(difference, -1))
    equal = logic.is_zero(difference)
    return equal if relation == "==" else logic.negation(equal)


def _compare_integers(a: Int, b: Int, relation: str, facts: Facts) -> Any:
    difference = poly.subtract(a, b)
    if isinstance(difference, Dim) and len(difference.terms[0][0]) > 1:
        # Bounds do not see through products of divisions, but a shorter form may cancel them.
        difference = integers.settle(difference)
    if facts is not NO_FACTS:
        # A fact about the difference as it stands may not survive the opening of its atoms.
        low, high = facts.rough(difference)
        if low == high or low > 0 or high < 0:
            return _test(low, relation)
        if (low == 0 and relation == ">=") or (high == 0 and relation == ">"):
            return relation == ">="
    return logic.simplify(_test(difference, relation), facts)


def _compare_ratios(a: reals.Ratio, b: reals.Ratio, relation: str, facts: Facts) -> Any:
    difference = reals.difference(a, b)
    return UNKNOWN if difference is None else _compare_integers(difference, 0, relation, facts)


def compare(relation: str, a: Any, b: Any) -> Any:
    """`a == b`, `a != b`, `a >= b` or `a > b`."""
    is_integral = type(a) in _INTEGERS and type(b) in _INTEGERS
    if is_integral:
        # The ranges of the two sides settle most comparisons.
        low = (a if type(a) is int else a.low) - (b if type(b) is int else b.high)
        if low > 0 or (low == 0 and relation == ">="):
            return relation != "=="
        high = (a if type(a) is int else a.high) - (b if type(b) is int else b.low)
        if high < 0 or (high == 0 and relation == ">"):
            return relation == "!="
    ledger = current()
    facts = NO_FACTS if ledger is None else ledger.facts
    if is_integral:
        key = (relation, a, b)
        result = facts.memo.get(key)
        if result is None:
            result = _mixed(a, b, _compare_integers, _compare_ratios, relation, facts)
            if ledger is not None and type(result) is Cond and _is_at_the_limit(a, b):
                return _keep_short_of_the_limit(result, relation, a, b, ledger)
            facts.remember(key, result)
        return result
    if relation in ("==", "!=") and type(a) is Cond and type(b) in _TRUTHS:
        same = select(a, b, logic.negation(b))
        return same if relation == "==" or same is UNKNOWN else logic.negation(same)
    if any(isinstance(x, float) and not math.isfinite(x) for x in (a, b)):
        a, b = (0.0 if isinstance(x, Symbolic) else x for x in (a, b))
        return {"==": a == b, "!=": a != b, ">=": a >= b, ">": a > b}[relation]
    return _mixed(a, b, _compare_integers, _compare_ratios, relation, facts)


def _constant(a: Int) -> int:
    return a if isinstance(a, int) else a.const


def _is_at_the_limit(a: Int, b: Int) -> bool:
    """Whether `a - b` is a number near the end of int64 plus a formula of ordinary size."""
    const = _constant(a) - _constant(b)
    return abs(const) > INT64_MAX - 2**32 and (
        reals.magnitude(poly.add(poly.subtract(a, b), -const), reals.REACH) < 2**56
    )


def _keep_short_of_the_limit(test: Cond, relation: str, a: Int, b: Int, ledger: Ledger) -> Any:
    """Decides a comparison that would turn only if a size came near 2**63.

    Exporters write "the end" as numbers such as `-(2**63 - 1)`. Requiring sizes to stay short of
    them keeps them out of formulas, and `subs` still refuses the sizes that do not.
    """
    verdict = _test(_constant(a) - _constant(b), relation)
    needed = test if verdict else opposite(test)
    return verdict if ledger.record(needed, Quiet(ledger.origin)) else test


def connect(kind: int, a: Cond, b: Any) -> Any:
    """`a & b` or `a | b`."""
    if type(b) is bool:
        return a if b == (kind == n.AND) else b
    if not isinstance(b, Cond):
        return NotImplemented
    try:
        joined = logic.all_of((a, b)) if kind == n.AND else logic.any_of((a, b))
        return logic.simplify(joined, current_facts())
    except TooLarge:
        return UNKNOWN


def select(condition: Any, a: Any, b: Any) -> Any:
    """`a if condition else b`, for scalars."""
    facts = current_facts()
    verdict = facts.decide(condition) if isinstance(condition, Cond) else condition
    if isinstance(verdict, bool):
        return a if verdict else b
    if a is b or (type(a) is type(b) and not isinstance(a, Symbolic | Unknown) and a == b):
        return a
    if not isinstance(condition, Cond):
        return UNKNOWN
    if type(a) in _TRUTHS and type(b) in _TRUTHS:
        try:
            return logic.simplify(logic.either(condition, a, b), facts)
        except TooLarge:
            return UNKNOWN

    def on_integers(yes: Int, no: Int) -> Any:
        key = ("select", condition, yes, no)
        found = facts.memo.get(key)
        if found is None:
            return facts.remember(key, integers.choose(condition, yes, no, facts))
        return found

    result = _mixed(a, b, on_integers, lambda x, y: reals.choose(condition, x, y, facts))
    return UNKNOWN if result is NotImplemented else result


def _extremum(kind: int, a: Any, b: Any) -> Any:
    if type(a) not in _INTEGERS or type(b) not in _INTEGERS:
        return select(b < a if kind == n.MIN else b > a, b, a)
    if (a if type(a) is int else a.low) >= (b if type(b) is int else b.high):
        return b if kind == n.MIN else a
    if (b if type(b) is int else b.low) >= (a if type(a) is int else a.high):
        return a if kind == n.MIN else b
    if abs(_constant(a) - _constant(b)) > n.FAR:
        ordered = compare(">=", b, a)
        if type(ordered) is bool:
            return a if ordered == (kind == n.MIN) else b
    facts = current_facts()
    key = ("extremum", kind, a, b)
    result = facts.memo.get(key)
    if result is None:
        try:
            result = integers.extremum(kind, (a, b), facts)
        except TooLarge:
            result = UNKNOWN
        facts.remember(key, result)
    return result


minimum = partial(_extremum, n.MIN)
maximum = partial(_extremum, n.MAX)


def broadcast_dims(a: Int, b: Int) -> Any:
    """The dim that `a` and `b` broadcast to. Requires that they can."""
    if a is b or poly.is_constant(b, 1):
        return a
    if poly.is_constant(a, 1):
        return b
    facts = current_facts()
    key = ("broadcast", a, b)
    result = facts.memo.get(key)
    if result is None:
        result = _broadcast(a, b, facts)
        current_facts().remember(key, result)
    return result


def _broadcast(a: Any, b: Any, facts: Facts) -> Any:
    left, right = (facts.sources.get(x, (x,)) if isinstance(x, Dim) else (x,) for x in (a, b))
    new = [y for y in right if not any(poly.identical(x, y) for x in left)]
    if not new:
        return a
    if len(right) - len(new) == len(left):
        return b
    for x in left:
        for y in new:
            if not require((x == y) | (x == 1) | (y == 1)):
                raise ShapeError(f"{a} and {b} do not broadcast")
    if (a != 1) is True or (a == b) is True:
        return b if isinstance(b, int) and b != 1 else a
    if (b != 1) is True:
        return b
    result = maximum(a, b) if ((a > 0) & (b > 0)) is True else select(a == 1, b, a)
    ledger = current()
    if ledger is not None and isinstance(result, Dim) and len(left) + len(new) <= 16:
        ledger.facts = ledger.facts.with_sources(result, (*left, *new))
    return result


def _swapped(operator: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda a, b: operator(b, a)


_NUMBER_METHODS: dict[str, Callable[..., Any]] = {
    "__add__ __radd__": add,
    "__sub__": subtract,
    "__rsub__": _swapped(subtract),
    "__mul__ __rmul__": multiply,
    "__floordiv__": floor_divide,
    "__rfloordiv__": _swapped(floor_divide),
    "__mod__": remainder,
    "__rmod__": _swapped(remainder),
    "__truediv__": divide,
    "__rtruediv__": _swapped(divide),
    "__pow__": power,
    "__rpow__": _swapped(power),
    "__neg__": lambda x: multiply(x, -1),
    "__pos__": lambda x: multiply(x, 1),
    "__abs__": lambda x: maximum(+x, -x),
    "__floor__": lambda x: to_integer(x, "floor"),
    "__ceil__": lambda x: to_integer(x, "ceil"),
    "__trunc__": lambda x: to_integer(x, "trunc"),
    "__round__": lambda x: to_integer(x, "round"),
    "__eq__": lambda a, b: a is b or compare("==", a, b),
    "__ne__": lambda a, b: a is not b and compare("!=", a, b),
    "__ge__": lambda a, b: compare(">=", a, b),
    "__gt__": lambda a, b: compare(">", a, b),
    "__le__": lambda a, b: compare(">=", b, a),
    "__lt__": lambda a, b: compare(">", b, a),
}
_TRUTH_METHODS: dict[str, Callable[..., Any]] = {
    "__and__ __rand__": lambda a, b: connect(n.AND, a, b),
    "__or__ __ror__": lambda a, b: connect(n.OR, a, b),
    "__xor__ __rxor__": lambda a, b: a != b,
    "__invert__": opposite,
}
# The classes lie in a lower layer, so they cannot import these functions themselves.
for _class, _methods in ((Symbolic, _NUMBER_METHODS), (Cond, _TRUTH_METHODS)):
    for _names, _method in _methods.items():
        for _name in _names.split():
            setattr(_class, _name, _method)
