"""The greatest of many sums, such as the bytes in use at each node of a model.

That is more than one formula can hold, so it stays a list: of the sums that no other is proved to
reach everywhere. A condition on the greatest becomes one on each.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import gcd
from operator import ge
from random import Random

from ..algebra import integers, logic
from ..algebra.ledger import Record
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Dim, Int, Monomial, TooLarge, Truth
from . import one_name
from .monotony import Point, from_least, trend
from .progressions import TooHard, ends
from .splitting import replaced

_SAMPLES = 12
_MAX_RIVALS = 64

Sum = Iterable[tuple[Int, int]]
"""Formulas, each with how often it counts."""
Curve = dict[Monomial, Fraction]
"""A polynomial in which each name stands for the steps that it is above its least value."""


def undominated(sums: Sequence[Sum], records: Iterable[Record]) -> list[int]:
    """The positions of those sums that may be the greatest. Of equal ones, the first is kept."""
    expanded = [
        _collected((m, c * times) for size, times in parts for m, c in poly.terms_of(size))
        for parts in sums
    ]
    monomials = {monomial for terms in expanded for monomial in terms}
    names = {leaf for monomial in monomials for part in monomial for leaf in leaves(part)}
    region = _Region(sorted(names, key=n.key_of), records)
    at = {monomial: [point.product(monomial) for point in region.samples] for monomial in monomials}
    samples = [
        [sum(c * at[m][index] for m, c in terms.items()) for index in range(_SAMPLES)]
        for terms in expanded
    ]
    kept: list[int] = []
    for index in sorted(range(len(sums)), key=lambda index: -sum(samples[index])):
        rivals = (i for i in kept[:_MAX_RIVALS] if all(map(ge, samples[i], samples[index])))
        less = [(monomial, -factor) for monomial, factor in expanded[index].items()]
        if not any(region.not_negative(_collected([*expanded[i].items(), *less])) for i in rivals):
            kept.append(index)
    return sorted(kept)


def _collected(terms: Iterable[tuple[Monomial, int]]) -> dict[Monomial, int]:
    found: dict[Monomial, int] = {}
    for monomial, factor in terms:
        found[monomial] = found.get(monomial, 0) + factor
    return {monomial: factor for monomial, factor in found.items() if factor}


class _Region:
    """The values that the names have by themselves, and bounds on formulas there."""

    def __init__(self, names: list[Atom], records: Iterable[Record]) -> None:
        own: dict[frozenset[Atom], list[Cond]] = {}
        for condition, _ in records:
            own.setdefault(leaves(condition), []).append(condition)
        sets = {leaf: one_name.all_values(leaf) for leaf in names}
        for leaf in names:
            with suppress(TooHard):
                sets[leaf] = one_name.values(leaf, own.get(frozenset([leaf]), ())) or sets[leaf]
        self._facts = one_name.within_sets(sets)
        self._grids = {}
        for leaf, runs in sets.items():
            low, high = ends(runs)
            step = gcd(*(x - low for run in runs for x in run[:2])) or 1
            self._grids[leaf] = range(low, high + 1, step)
        pick = Random(0).choice
        self.samples = [
            Point({x: grid[: pick((1, 1, 40, 10**5))][-1] for x, grid in self._grids.items()})
            for _ in range(_SAMPLES)
        ]
        self._bounds: dict[tuple[Monomial, bool], Curve] = {}

    def not_negative(self, terms: dict[Monomial, int]) -> bool:
        shifted = from_least(terms.items(), self._facts)
        if shifted is None:
            return False
        if all(factor >= 0 for factor in shifted.values()):
            return True
        with suppress(TooHard):
            return _is_positive(self._sum(terms.items(), upper=False))
        return False

    def _sum(self, terms: Iterable[tuple[Monomial, int]], upper: bool) -> Curve:
        total: Curve = {}
        for monomial, factor in terms:
            key = monomial, upper == (factor > 0)
            if key not in self._bounds:
                bounds = (self._atom(part, key[1]) for part in monomial)
                self._bounds[key] = reduce(_product, bounds, {(): Fraction(1)})
            for m, c in self._bounds[key].items():
                total[m] = total.get(m, 0) + c * factor
        return total

    def _atom(self, part: Atom, upper: bool) -> Curve:
        """A bound that is nowhere negative, so that bounds can be multiplied."""
        low, high = self._facts.rough(poly.of_atom(part))
        if low < 0:
            raise TooHard
        curve: Curve = {(): Fraction(high if upper else low)}
        if part.kind == n.NAME:
            grid = self._grids[part]
            return {(): Fraction(grid.start), (part,): Fraction(grid.step)}
        if part.kind in (n.DIV, n.SINGLE):
            top, k = self._sum(poly.terms_of(part.args[0]), upper), part.args[1]
            const = top.pop((), Fraction(0))
            close = {m: c / k for m, c in top.items()}
            if part.kind == n.DIV and all(c.denominator == 1 for c in close.values()):
                close[()] = Fraction(const // k)
            else:
                close[()] = (const - (0 if upper else k - 1)) / k
            if part.kind == n.SINGLE:
                error = 1 + Fraction(1 if upper else -1, 2**23)
                close = {m: c * error for m, c in close.items()}
                close[()] -= not upper and k > 1
            return close if _is_positive(close) else curve
        if part.kind == (n.MIN if upper else n.MAX) and not (upper and high < n.FAR):
            close = self._sum(poly.terms_of(part.args[0]), upper)
            return close if _is_positive(close) else curve
        return curve


def _is_positive(curve: Curve) -> bool:
    return all(factor >= 0 for factor in curve.values())


def _product(a: Curve, b: Curve) -> Curve:
    if len(a) * len(b) > n.MAX_SIZE:
        raise TooHard
    result: Curve = {}
    for left, c in a.items():
        for right, d in b.items():
            monomial = tuple(sorted(left + right, key=n.key_of))
            result[monomial] = result.get(monomial, 0) + c * d
    return result


def at_greatest(condition: Truth, holes: Mapping[Dim, Sequence[Int]]) -> list[Truth] | None:
    """What must all hold, where each of some names is the greatest of its options.

    None if that is too large to write.
    """
    truths = [condition]
    try:
        for name, options in holes.items():
            (leaf,) = leaves(name)
            truths = [part for truth in truths for part in _filled(truth, leaf, options)]
    except TooLarge:
        return None
    return truths


def _filled(truth: Truth, leaf: Atom, options: Sequence[Int]) -> list[Truth]:
    if not isinstance(truth, Cond) or leaf not in leaves(truth):
        return [truth]
    way = trend(truth, leaf, one_name.within_sets({}))
    if way:
        each = [case for option in options for case in replaced([truth], leaf, option)]
        return each if way < 0 else [logic.any_of(each)]
    if truth.kind in (n.AND, n.EQ):
        sides = truth.args if truth.kind == n.AND else [n.cond(k, truth.args) for k in (n.LE, n.GE)]
        return [part for side in sides for part in _filled(side, leaf, options)]
    return replaced([truth], leaf, integers.extremum(n.MAX, options))
