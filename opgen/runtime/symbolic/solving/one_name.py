"""Finds exactly the values of one name that satisfy a condition.

On a fine enough progression `x = start + step * t`, every formula is a plain polynomial in `t`.
So a progression is split, by remainder or at a change of sign, until the condition is the same
all along each piece.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import comb, gcd

from ..facts import NO_FACTS, Facts, envelope, floor_single
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Int
from . import progressions
from .monotony import holding_span, trend
from .progressions import TooHard, count

# The most pieces that a first, quick try may split a set into.
QUICK_BUDGET = 1500

Curve = list[int]
"""A polynomial in `t`, lowest power first, with no zero at its end but a lone one."""


class _Split(Exception):
    def __init__(self, size: int, parts: Iterable[range], by_sign: bool = False) -> None:
        self.size, self.parts, self.by_sign = size, parts, by_sign


def _add(a: Curve, b: Curve, factor: int = 1) -> Curve:
    result = [x + factor * y for x, y in zip_longest(a, b, fillvalue=0)]
    while len(result) > 1 and not result[-1]:
        result.pop()
    return result


def _multiply(a: Curve, b: Curve) -> Curve:
    result = [0]
    for power, factor in enumerate(a):
        result = _add(result, [0] * power + b, factor)
    return result


def _at(curve: Curve, t: int) -> int:
    value = 0
    for factor in reversed(curve):
        value = value * t + factor
    return value


def _crossings(curve: Curve, last: int) -> list[int]:
    """Each `t` in `1..last` at which the curve goes from negative to not, or back."""
    if len(curve) == 1 or last < 1:
        return []
    if len(curve) == 2:
        const, slope = curve
        t = -(const // slope) if slope > 0 else const // -slope + 1
        return [t] if 1 <= t <= last else []
    powers = range(len(curve))
    rise = [sum(curve[j] * comb(j, i) for j in powers[i + 1 :]) for i in powers[:-1]]
    found = []
    for low, high in pairwise([0, *_crossings(rise, last - 1), last]):
        negative = _at(curve, low) < 0
        if negative != (_at(curve, high) < 0):
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (
                    (middle, high) if (_at(curve, middle) < 0) == negative else (low, middle)
                )
            found.append(high)
    return found


class _Piece:
    """Evaluates formulas along a progression, or raises `_Split` where it is too coarse."""

    def __init__(self, run: range) -> None:
        self.run, self.last = run, count(run) - 1
        self._curves: dict[Atom, Curve] = {}

    def holds(self, condition: Cond) -> bool:
        kind, args = condition.kind, condition.args
        if kind >= n.AND:
            return (all if kind == n.AND else any)(map(self.holds, args))
        excess = _add(self.curve(args[0]), [args[1]], -1)
        if kind == n.GE:
            return self._not_negative(excess)
        at_most = self._not_negative(_add([0], excess, -1))
        return (
            at_most if kind == n.LE else (at_most and self._not_negative(excess)) == (kind == n.EQ)
        )

    def curve(self, a: Int) -> Curve:
        result = [0]
        for monomial, factor in poly.terms_of(a):
            product = [1]
            for part in monomial:
                if part not in self._curves:
                    self._curves[part] = self._atom(part)
                product = _multiply(product, self._curves[part])
            result = _add(result, product, factor)
        return result

    def _not_negative(self, curve: Curve) -> bool:
        cuts = _crossings(curve, self.last)
        if cuts:
            parts = [self.run[a:b] for a, b in pairwise([0, *cuts, self.last + 1])]
            raise _Split(len(parts), parts, by_sign=True)
        return curve[0] >= 0

    def _atom(self, part: Atom) -> Curve:
        if part.kind == n.NAME:
            return [self.run.start, self.run.step] if self.last else [self.run.start]
        if part.kind == n.SELECT:
            return self.curve(part.args[1 if self.holds(part.args[0]) else 2])
        best, *others = map(self.curve, part.args)
        if part.kind == n.SINGLE:
            return self._single(best, others[0][0])
        if part.kind in (n.DIV, n.QUOTIENT):
            return self._divide(best, others[0])
        for other in others:
            if self._not_negative(_add(other, best, -1)) == (part.kind == n.MAX):
                best = other
        return best

    def _single(self, top: Curve, k: int) -> Curve:
        if all(self._not_negative(_add([2**24], top, sign)) for sign in (1, -1)):
            return self._divide(top, [k])
        first, last = (floor_single(_at(top, t), k) for t in (0, self.last))
        if len(top) <= 2 and first == last:
            return [first]
        raise _Split(self.last + 1, (self.run[t : t + 1] for t in range(self.last + 1)))

    def _divide(self, top: Curve, bottom: Curve) -> Curve:
        if not self._not_negative(bottom):
            top, bottom = _add([0], top, -1), _add([0], bottom, -1)
        if not self._not_negative(_add(bottom, [-1])):
            return [0]
        whole = [0]
        while len(top) >= max(len(bottom), 2) and top[-1] % bottom[-1] == 0:
            step = [0] * (len(top) - len(bottom)) + [top[-1] // bottom[-1]]
            whole, top = _add(whole, step), _add(top, _multiply(step, bottom), -1)
        first, last = (_at(top, t) // _at(bottom, t) for t in (0, self.last))
        if len(top) > len(bottom):
            period = abs(bottom[-1]) // gcd(bottom[-1], top[-1])
            if period < min(abs(last - first), self.last):
                raise _Split(period, (self.run[i::period] for i in range(period)))
        if abs(last - first) > 64 and len(bottom) == 1:
            raise _Split(self.last + 1, (self.run[t : t + 1] for t in range(self.last + 1)))
        # What is left is constant, or is cut off here where it first changes.
        rest = _add(top, bottom, -first)
        self._not_negative(rest)
        self._not_negative(_add(_add(bottom, rest, -1), [-1]))
        return _add(whole, [first])

    def by_remainder(self, condition: Cond) -> list[range] | None:
        """Solves a comparison of `(a*x + b) % k` without trying each of the k remainders."""
        if condition.kind not in (n.EQ, n.LE, n.GE):
            return None
        core, value = condition.args
        for part in poly.atoms_of(core):
            factor, rest = poly.split(core, part)
            if part.kind != n.DIV or not isinstance(factor, int):
                continue
            with suppress(_Split):
                top, k = self.curve(part.args[0]), part.args[1]
                # k * (core - value) is `level - factor * remainder`.
                level = _add(_add([-k * value], self.curve(rest), k), top, factor)
                if len(top) != 2 or len(level) != 1:
                    continue
                least, most = 0, k - 1
                if condition.kind == n.EQ or (condition.kind == n.GE) == (factor > 0):
                    most = min(most, level[0] // factor)
                if condition.kind == n.EQ or (condition.kind == n.LE) == (factor > 0):
                    least = max(least, -(-level[0] // factor))
                if most - least < 1024:
                    remainders = range(least, most + 1)
                    return [
                        progressions.congruent(self.run, top[1], r - top[0], k) for r in remainders
                    ]
        return None


def within(facts: Facts, leaf: Atom, low: int, high: int) -> Facts:
    """The facts, and that a name is in `low..high`."""
    name = poly.of_atom(leaf)
    return facts.assume(n.cond(n.GE, (name, low)), n.cond(n.LE, (name, high)))


def within_sets(sets: Mapping[Atom, list[range]]) -> Facts:
    """That each name lies between the least and the greatest of its values."""
    spans = [(poly.of_atom(leaf), progressions.ends(runs)) for leaf, runs in sets.items()]
    ends = ((n.GE, 0), (n.LE, 1))
    return NO_FACTS.assume(*(n.cond(k, (name, span[i])) for name, span in spans for k, i in ends))


def _search(
    condition: Cond, runs: list[range], budget: int, verdict: Callable[[range], bool | None] | None
) -> list[range]:
    """With `verdict`, long progressions are halved, in the hope that bounds decide the halves."""
    found, pending = [], list(runs)
    while pending:
        run = pending.pop()
        piece = _Piece(run)
        try:
            if piece.holds(condition):
                found.append(run)
        except _Split as split:
            size, parts = split.size, split.parts
            solved = None if split.by_sign else piece.by_remainder(condition)
            if solved is not None:
                found += solved
                size, parts = len(solved), ()
            elif verdict is not None and piece.last > 64:
                holds = verdict(run)
                found += [run] if holds else []
                half = piece.last // 2
                size, parts = 2, (run[:half], run[half:]) if holds is None else ()
            budget -= size
            if budget < 0:
                raise TooHard from None
            pending += parts
    return found


def satisfying(condition: Cond, runs: list[range], budget: int) -> list[range]:
    """The elements of the progressions for which a condition on one name holds.

    Raises TooHard if that takes more than about `budget` pieces.
    """
    if condition.kind == n.AND:
        for part in sorted(condition.args, key=cost):
            runs = satisfying(part, runs, budget)
        return runs
    found = _satisfying(condition, tuple(runs), budget) if len(runs) < budget else None
    if found is None:
        raise TooHard
    return list(found)


@lru_cache(256)
def _satisfying(condition: Cond, runs: tuple[range, ...], budget: int) -> tuple[range, ...] | None:
    (leaf, *_) = leaves(condition)

    def verdict(run: range) -> bool | None:
        return within(NO_FACTS, leaf, run[0], run[-1]).decide(condition)

    if span := _by_bisection(condition, leaf, runs):
        return tuple(progressions.joined(progressions.between(run, *span) for run in runs))
    sure, unsure = _by_envelope(condition, runs)
    for allowed, bounds in ((300, None), (min(budget // 4, 2000), verdict), (budget, None)):
        with suppress(TooHard):
            return tuple(progressions.joined(sure + _search(condition, unsure, allowed, bounds)))
    return None


def _by_bisection(condition: Cond, leaf: Atom, runs: tuple[range, ...]) -> tuple[int, int] | None:
    """Where a comparison of a formula that only grows or shrinks holds, if splitting is slower."""
    if not runs or condition.kind not in (n.EQ, n.LE, n.GE):
        return None
    core = condition.args[0]
    if core.size <= 6 and all(part.kind != n.QUOTIENT for part in poly.atoms_of(core)):
        return None
    low, high = min(run.start for run in runs), max(run.stop for run in runs) - 1
    if not (way := trend(core, leaf, within(NO_FACTS, leaf, low, high))):
        return None
    for kind, sign in ((n.LE, -1), (n.GE, 1)):
        if condition.kind in (kind, n.EQ):
            low, high = holding_span(n.cond(kind, condition.args), leaf, low, high, sign * way)
    return low, high


def _by_envelope(condition: Cond, runs: tuple[range, ...]) -> tuple[list[range], list[range]]:
    """Where a comparison surely holds, and where it may: a growing sum passes a value only once."""
    lines = envelope(condition.args[0]) if condition.kind < n.AND else None
    if lines is None or [len(monomial) for monomial in lines[1]] != [1]:
        return [], list(runs)
    scale, slopes, low, high = lines
    (slope,) = slopes.values()
    ends = [(scale * condition.args[1] - offset) // slope for offset in (low, high)]
    first, last = min(ends), max(ends) + 1
    below, above = (-(2**64), first - 1), (last + 1, 2**64)
    less, more = (below, above) if slope > 0 else (above, below)
    sides = {n.EQ: [], n.NE: [less, more], n.LE: [less], n.GE: [more]}[condition.kind]
    sure = [progressions.between(run, *side) for run in runs for side in sides]
    return sure, [part for run in runs if (part := progressions.between(run, first, last))]


def cost(condition: Cond) -> tuple[int, int]:
    """Cheap conditions go first: they leave less for the others to split."""
    return condition.depth, condition.size


def all_values(leaf: Atom) -> list[range]:
    """What a name can be before any condition."""
    run = range(leaf.low, leaf.high + 1)
    parity = leaf.args[1]
    return [run if parity is None else run[(parity - leaf.low) % 2 :: 2]]


def values(leaf: Atom, conditions: Iterable[Cond], budget: int = QUICK_BUDGET) -> list[range]:
    """The values of a name that satisfy all the conditions. May raise TooHard."""
    runs, postponed = all_values(leaf), []
    for condition in sorted(conditions, key=cost):
        try:
            runs = satisfying(condition, runs, QUICK_BUDGET)
        except TooHard:
            postponed.append(condition)
            if len(postponed) > 8:
                raise
    for condition in postponed:
        runs = satisfying(condition, runs, budget)
    return runs
