# Copied here by opgen, as support for the generated code. Do not edit.
"""Checks and choices whose conditions may be undecided."""

from collections.abc import Callable
from typing import Any

from . import symbolic
from .deciding import chosen, passed_over
from .errors import FAILURES
from .ranges import ValueRange
from .unknown import UNKNOWN, Partial, Unknown

_SCALARS = (int, float, symbolic.Symbolic)


def holds(test: Any) -> bool:
    """False only if the test cannot hold. A symbolic test becomes a condition of the result."""
    if test is True:
        return True
    return test is not False and (
        passed_over() if type(test) is Unknown else symbolic.require(test)
    )


def negate(test: Any) -> Any:
    return (not test) if type(test) is bool else ~test


def select(test: Any, then: Any, otherwise: Any) -> Any:
    """`then if test else otherwise`. Undecided, it keeps what the two agree on."""
    if test is True:
        return then
    if test is False:
        return otherwise
    if type(then) is tuple:
        if type(otherwise) is not tuple or len(then) != len(otherwise):
            return chosen(test, then, otherwise)
        return tuple([select(test, a, b) for a, b in zip(then, otherwise, strict=True)])
    if isinstance(then, _SCALARS) and isinstance(otherwise, _SCALARS):
        if type(test) is not Unknown:
            return symbolic.select(test, then, otherwise)
        alike = isinstance(then, float) == isinstance(otherwise, float)
        return then if alike and (then == otherwise) is True else UNKNOWN
    if then is None or type(then) is str:
        agree = type(otherwise) is type(then) and then == otherwise
    else:
        agree = then is otherwise and type(then) is Unknown
    return then if agree else chosen(test, then, otherwise)


def branch(test: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    """`select`, for sides that may fail or add conditions. A side that fails is ruled out."""
    if test is True:
        return then()
    if test is False:
        return otherwise()
    try:
        with symbolic.guard(test):
            first = then()
    except FAILURES:
        if not holds(~test):
            raise
        return otherwise()
    try:
        with symbolic.guard(~test):
            second = otherwise()
    except FAILURES:
        if not holds(test):
            raise
        return first
    return select(test, first, second)


def both(left: Any, right: Callable[[], Any]) -> Any:
    """`left and right`, for a right side that may fail."""
    return right() if left is True else branch(left, right, lambda: False)


def either(left: Any, right: Callable[[], Any]) -> Any:
    """`left or right`, for a right side that may fail."""
    return True if left is True else branch(left, lambda: True, right)


def all_of(tests: Any) -> Any:
    if type(tests) is Unknown:
        return UNKNOWN
    result: Any = True
    for test in tests:
        if test is not True:
            result = result & test
    return result


def any_of(tests: Any) -> Any:
    if type(tests) is Unknown:
        return UNKNOWN
    result: Any = False
    for test in tests:
        if test is not False:
            result = result | test
    return result


def equal(a: Any, b: Any) -> Any:
    """`==` on sequences."""
    if type(a) is not tuple or type(b) is not tuple:
        return a == b
    if len(a) != len(b):
        return False
    return all_of(map(equal, a, b))


def contains(items: Any, item: Any) -> Any:
    """`item in items`."""
    if type(items) is Unknown:
        return UNKNOWN
    if type(items) is frozenset:
        return UNKNOWN if type(item) is Unknown else item in items
    if type(item) is tuple:
        return any_of([equal(item, other) for other in items])
    result: Any = False
    for other in items:
        test = item == other
        if test is not False:
            result = result | test
    return result


def at_least(items: Any, low: Any) -> Any:
    """Whether every item is `low` or more. One number may stand for the list."""
    if type(items) is Unknown:
        return UNKNOWN
    if type(items) is ValueRange:
        return items.or_empty(items.least >= low)
    result: Any = True
    for item in items if type(items) is tuple else (items,):
        if (test := item >= low) is not True:
            result = result & test
    return result


def at_most(items: Any, high: Any) -> Any:
    """Whether every item is `high` or less."""
    if type(items) is ValueRange:
        return items.or_empty(items.greatest <= high)
    return all_of([item <= high for item in items]) if type(items) is tuple else items <= high


def learn(a: Any, b: Any) -> Any:
    """The better-known form of two values that have been checked to be equal."""
    if type(a) is int or a is b:
        return a
    if type(b) is Unknown:
        return b if a is UNKNOWN else a
    if type(a) is tuple:
        return tuple(map(learn, a, b))
    if type(a) is symbolic.Dim and type(b) is symbolic.Dim:
        return b if b.size < a.size else a
    return b if type(a) is Unknown or (isinstance(a, Partial) and type(b) is int) else a
