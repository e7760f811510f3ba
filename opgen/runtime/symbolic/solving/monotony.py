"""Evaluates formulas at a point, and finds those that only grow or only shrink with a name.

Sizes in bytes are such formulas. A bound on one is solved by bisection, whatever its degree.
"""

from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush
from math import prod
from typing import Any

from ..facts import Facts, floor_single
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Dim, Int, Monomial

_MAX_DEGREE = 10
_MAX_STRETCHES = 200

Trend = int | None
"""1 for what never falls as a name grows, -1 for what never rises, 0 for both, else None."""


class Point:
    """A number for each name. As in all reasoning, a division by 0 gives 0."""

    def __init__(self, values: Mapping[Atom, int]) -> None:
        self._values = dict(values)

    def number(self, a: Int) -> int:
        if isinstance(a, int):
            return a
        return a.const + sum(factor * self.product(monomial) for monomial, factor in a.terms)

    def product(self, monomial: Monomial) -> int:
        return prod(map(self._atom, monomial))

    def holds(self, condition: Cond) -> bool:
        kind, args = condition.kind, condition.args
        if kind >= n.AND:
            return (all if kind == n.AND else any)(map(self.holds, args))
        excess: int = self.number(args[0]) - args[1]
        return (excess == 0, excess != 0, excess <= 0, excess >= 0)[kind]

    def _atom(self, part: Atom) -> int:
        value = self._values.get(part)
        if value is not None:
            return value
        if part.kind == n.SELECT:
            value = self.number(part.args[1 if self.holds(part.args[0]) else 2])
        elif part.kind in (n.MIN, n.MAX):
            value = (min if part.kind == n.MIN else max)(map(self.number, part.args))
        else:
            top, k = map(self.number, part.args)
            value = floor_single(top, k) if part.kind == n.SINGLE else top // k if k else 0
        self._values[part] = value
        return value


def from_least(terms: Iterable[tuple[Monomial, int]], facts: Facts) -> dict[Monomial, int] | None:
    """The terms, where each atom stands for how far it is above its least value."""
    result: dict[Monomial, int] = {}
    for monomial, factor in terms:
        if len(monomial) > _MAX_DEGREE:
            return None
        expanded: list[tuple[Monomial, int]] = [((), factor)]
        for part in monomial:
            least = facts.rough(poly.of_atom(part))[0]
            without = [(m, c * least) for m, c in expanded] if least else []
            expanded = [((*m, part), c) for m, c in expanded] + without
        for m, c in expanded:
            result[m] = result.get(m, 0) + c
    return result


def common(trends: Iterable[Trend]) -> Trend:
    found = set(trends) - {0}
    return None if len(found) > 1 else found.pop() if found else 0


def _times(sign: int, known: Trend) -> Trend:
    return known if known is None else known * ((sign > 0) - (sign < 0))


def trend(x: Any, leaf: Atom, facts: Facts) -> Trend:
    """How a formula moves with a name, given the ranges of the names. True counts above False."""
    if leaf not in leaves(x):
        return 0
    if isinstance(x, Dim):
        key = ("from least", x)
        terms = facts.memo.get(key) or facts.remember(key, from_least(x.terms, facts))
        if terms is None:
            return None
        own = {part: trend(part, leaf, facts) for part in poly.atoms_of(x)}
        return common(_times(c, own[part]) for m, c in terms.items() if c for part in m)
    if isinstance(x, Cond) and x.kind < n.AND:
        sign = {n.GE: 1, n.LE: -1}.get(x.kind)
        return sign and _times(sign, trend(x.args[0], leaf, facts))
    if isinstance(x, Atom):
        if x.kind == n.NAME:
            return 1
        if x.kind == n.SELECT and leaf in leaves(x.args[0]):
            return None
        if x.kind == n.QUOTIENT:
            top, bottom = x.args
            if facts.rough(bottom)[0] < 1 or (leaf in leaves(bottom) and facts.rough(top)[0] < 0):
                return None
            return common((trend(top, leaf, facts), _times(-1, trend(bottom, leaf, facts))))
    return common(trend(arg, leaf, facts) for arg in x.args)


def _last(test: Callable[[int], bool], low: int, high: int) -> int:
    """Where a test in `low..high` holds for the last time, or `low - 1`, if it then never does."""
    good, bad = low - 1, high + 1
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if test(middle) else (good, middle)
    return good


def holding_span(condition: Cond, leaf: Atom, low: int, high: int, way: int) -> tuple[int, int]:
    """The part of `low..high` in which a condition on one name holds, given its trend."""
    turn = _last(lambda x: Point({leaf: x}).holds(condition) == (way < 0), low, high)
    return (turn + 1, high) if way > 0 else (low, turn)


def greatest_sum(fits: Callable[[int, int], bool], xs: range, ys: range) -> int | None:
    """The greatest `x + y` that fits, if whatever is smaller than a fitting pair fits too.

    None if nothing fits, or if that takes too long to find.
    """

    def tallest(x: int, low: int, high: int) -> int:
        return _last(lambda y: fits(x, y), low + 1, high)

    if not fits(xs[0], ys[0]):
        return None
    last = _last(lambda x: fits(x, ys[0]), xs[0], xs[-1])
    top = tallest(xs[0], ys[0], ys[-1])
    bottom = tallest(last, ys[0], top)
    best = max(xs[0] + top, last + bottom)
    # Stretches of x with the tallest y at both ends, by the most that a sum within them can be.
    pending = [(1 - last - top, xs[0], top, last, bottom)]
    for _ in range(_MAX_STRETCHES):
        if not pending or -pending[0][0] <= best:
            return best
        _, left, top, right, bottom = heappop(pending)
        if right - left > 1:
            x = (left + right) // 2
            y = tallest(x, bottom, top)
            best = max(best, x + y)
            heappush(pending, (1 - x - top, left, top, x, y))
            heappush(pending, (1 - right - y, x, y, right, bottom))
    return None
