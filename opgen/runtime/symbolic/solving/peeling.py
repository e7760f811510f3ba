"""Solves the linear conditions that hang off the rest like the branches of a tree.

A Concat of n inputs gives `b0 == b1`, `b0 == b2` and so on. Such a condition is folded into one on
the name that it hangs from. Once that name's values are known, those of the others follow. So all
n names take one pass each way, where a search for each would take n passes.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

from ...limits import INT64_MAX
from ..algebra import logic
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Int, Truth
from . import one_name
from .progressions import TooHard, between, count, ends, is_endless, joined
from .splitting import limits, replaced

Sets = dict[Atom, list[range]]


class Peeled:
    """`core` has a solution exactly if the conditions do, with the same values for its names."""

    def __init__(self, conditions: list[Cond]) -> None:
        self._own: dict[Atom, list[Truth]] = {}
        ties: dict[Atom, dict[Cond, None]] = {}
        coupled = dict.fromkeys(c for c in conditions if len(leaves(c)) > 1)
        for condition in dict.fromkeys(conditions):
            for leaf in sorted(leaves(condition), key=n.key_of):
                self._own.setdefault(leaf, []).extend([] if condition in coupled else [condition])
                ties.setdefault(leaf, {}).update({condition: None} if condition in coupled else {})
        # What each name that is gone can be, by the conditions on it and on those below it.
        self._below: Sets = {}
        self._steps: list[tuple[Cond, Atom]] = []
        # For each condition, how many of its names have another condition too.
        shared = {c: sum(len(ties[leaf]) > 1 for leaf in leaves(c)) for c in coupled}
        pending = deque(c for c in coupled if shared[c] < 2)
        while pending:
            condition = pending.popleft()
            if condition not in coupled or not (factors := _factors(condition)):
                continue
            stem = max(factors, key=lambda leaf: (len(ties[leaf]), abs(factors[leaf])))
            with suppress(TooHard):
                self._own[stem] += self._folded(condition, stem, factors)
                self._steps.append((condition, stem))
                del coupled[condition], ties[stem][condition]
                for other in ties[stem] if len(ties[stem]) == 1 else ():
                    shared[other] -= 1
                    pending.extend([other] * (shared[other] < 2))
        self.names = [leaf for leaf in self._own if leaf not in self._below]
        self.core: list[Truth] = [*coupled, *(c for leaf in self.names for c in self._own[leaf])]

    def _folded(self, condition: Cond, stem: Atom, factors: dict[Atom, int]) -> list[Truth]:
        """The condition and all below it as conditions on the stem. TooHard if there are none."""
        own = {leaf: self._own[leaf] for leaf in factors if leaf is not stem}
        kept = {leaf: [c for c in truths if isinstance(c, Cond)] for leaf, truths in own.items()}
        sets = {leaf: one_name.values(leaf, conditions) for leaf, conditions in kept.items()}
        value, folded = condition.args[1], list[Truth]()
        if not all(sets.values()) or any(c is False for truths in own.values() for c in truths):
            folded = [False]
        elif line := _line(condition, stem, factors):
            ((leaf, conditions),) = kept.items()
            formula: Int = poly.add(line[1], poly.of_atom(stem), line[0])
            folded = [*replaced(conditions, leaf, formula), *limits(leaf, formula)]
        elif condition.kind == n.EQ and not _has_no_gaps(factors, sets):
            raise TooHard
        else:
            spans = [_span(factors[leaf], runs) for leaf, runs in sets.items()]
            low, high = (sum(span[end] for span in spans) for end in (0, 1))
            term = poly.multiply(poly.of_atom(stem), factors[stem])
            if condition.kind != n.GE and low > -inf:
                folded.append(logic.comparison(n.LE, term, value - low))
            if condition.kind != n.LE and high < inf:
                folded.append(logic.comparison(n.GE, term, value - high))
        self._below |= sets
        return folded

    def spread(self, known: Sets) -> Iterator[tuple[Atom, list[range]]]:
        """The values of the names that are gone, as far as they follow from those of the core."""
        known = dict(known)
        for condition, stem in reversed(self._steps):
            factors = _factors(condition)
            if stem not in known:
                continue
            sets = {leaf: known[stem] if leaf is stem else self._below[leaf] for leaf in factors}
            found: Sets = {}
            if line := _line(condition, stem, factors):
                (leaf,) = factors.keys() - {stem}
                found[leaf] = joined(_image(run, *line) for run in known[stem])
            elif condition.kind != n.EQ or _has_no_gaps(factors, sets):
                found = _narrowed(condition, factors, sets)
                del found[stem]
            known |= found
            yield from found.items()


def _factors(condition: Cond) -> dict[Atom, int]:
    """The factor of each name, if this is a linear comparison of names with a lower bound."""
    if condition.kind not in (n.EQ, n.LE, n.GE) or condition.args[0].depth:
        return {}
    terms = condition.args[0].terms
    is_plain = all(len(m) == 1 and m[0].low > -n.FAR for m, _ in terms)
    return {m[0]: factor for m, factor in terms} if is_plain else {}


def _line(condition: Cond, stem: Atom, factors: dict[Atom, int]) -> tuple[int, int] | None:
    """The slope and the offset, if this says that the one other name grows with the stem."""
    if condition.kind != n.EQ or len(factors) != 2:
        return None
    (sign,) = (factor for leaf, factor in factors.items() if leaf is not stem)
    slope = -sign * factors[stem]
    return (slope, sign * condition.args[1]) if abs(sign) == 1 and slope > 0 else None


def _image(run: range, slope: int, offset: int) -> range:
    last = INT64_MAX if is_endless(run) else min(slope * run[-1] + offset, INT64_MAX)
    return range(slope * run[0] + offset, last + 1, slope * run.step)


def _has_no_gaps(factors: dict[Atom, int], sets: Sets) -> bool:
    """Whether any sum of these terms takes every value between its least and its greatest."""
    return all(
        len(runs) == 1 and (count(runs[0]) == 1 or abs(factors[leaf]) * runs[0].step == 1)
        for leaf, runs in sets.items()
    )


def _span(factor: int, runs: list[range]) -> tuple[Any, Any]:
    low, high = ends(runs)
    least, most = sorted((factor * low, factor * (inf if any(map(is_endless, runs)) else high)))
    return least, most


def _narrowed(condition: Cond, factors: dict[Atom, int], sets: Sets) -> Sets:
    """Each name's values for which the others, between their ends, can meet the condition."""
    spans = {leaf: _span(factors[leaf], runs) for leaf, runs in sets.items()}
    found = dict(sets)
    for end, skipped in enumerate((n.GE, n.LE)):
        endless = {leaf for leaf, span in spans.items() if abs(span[end]) == inf}
        finite = sum(span[end] for leaf, span in spans.items() if leaf not in endless)
        for leaf, factor in factors.items() if condition.kind != skipped else ():
            if len(endless) > (leaf in endless):
                continue
            room = condition.args[1] - finite + (0 if leaf in endless else spans[leaf][end])
            is_upper = (factor > 0) == (end == 0)
            low, high = (leaf.low, room // factor) if is_upper else (-(-room // factor), leaf.high)
            found[leaf] = joined(between(run, low, high) for run in found[leaf])
    return found
