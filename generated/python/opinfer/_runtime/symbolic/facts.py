# Copied here by opgen, as support for the generated code. Do not edit.
"""What is known about the names, and the bounds and verdicts that follow from it.

The reasoning is sound and deliberately incomplete: its work is bounded, and it may forget old
facts. Each `Facts` has a memo of its own, so nothing derived from a fact outlives it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from math import lcm
from typing import Any

from .terms import nodes as n
from .terms import polynomial as poly
from .terms.nodes import Atom, Cond, Dim, Int, TooLarge, times

Span = tuple[int, int]

MAX_FACTS = 96
# Of the newest facts that share a term with a formula, the closest are tried.
_MAX_WEIGHED, _MAX_RELATED = 24, 6
_MAX_SIZE = 60
_CASE_DEPTH = 5


@lru_cache(n.MEMO_SIZE)
def opposite(condition: Cond) -> Cond:
    kind, args = condition.kind, condition.args
    if kind >= n.AND:
        return n.cond(kind ^ 1, tuple(sorted(map(opposite, args), key=n.key_of)))
    step = 1 if kind == n.LE else -1 if kind == n.GE else 0
    return n.cond(kind ^ 1, (args[0], args[1] + step))


def round_single(value: int) -> int:
    """An integer rounded to 24 significant bits, ties to even."""
    unit = 1 << max(abs(value).bit_length() - 24, 0)
    whole, rest = divmod(value, unit)
    return (whole + (2 * rest > unit or (2 * rest == unit and whole % 2 == 1))) * unit


def floor_single(top: int, bottom: int) -> int:
    """The floor of `top / bottom` rounded to float32."""
    shift = 26 + bottom.bit_length()
    whole, rest = divmod(top << shift, bottom)
    return round_single(2 * whole + (rest > 0)) >> (shift + 1)


def atom_span(kind: int, spans: list[Span]) -> Span:
    """Bounds on an atom from bounds on its integer operands."""
    lows, highs = [span[0] for span in spans], [span[1] for span in spans]
    if kind == n.DIV:
        return lows[0] // lows[1], highs[0] // lows[1]
    if kind == n.MIN:
        return min(lows), min(highs)
    if kind == n.MAX:
        return max(lows), max(highs)
    if kind == n.SELECT:
        return min(lows), max(highs)
    if kind == n.SINGLE:
        return floor_single(lows[0], lows[1]), floor_single(highs[0], lows[1])
    divisors = [d for d in (lows[1], highs[1], -1, 0, 1) if lows[1] <= d <= highs[1]]
    corners = [top // d if d else 0 for top in spans[0] for d in divisors] or [0]
    return min(corners), max(corners)


@lru_cache(n.MEMO_SIZE)
def envelope(a: Dim) -> tuple[int, dict[n.Monomial, int], int, int] | None:
    """Two parallel lines that a sum of names and their divisions stays between.

    The result is `scale, slopes, low, high`: `scale * a` is the sum of the names times their
    slopes, plus something in `low..high`.
    """
    if a.depth != 1 or any(len(m) > 1 or m[0].kind > n.DIV for m, _ in a.terms):
        return None
    scale = lcm(*[part.args[1] for (part,), _ in a.terms if part.kind == n.DIV])
    slopes: dict[n.Monomial, int] = {}
    low = high = a.const * scale
    for monomial, factor in a.terms:
        if monomial[0].kind == n.NAME:
            slopes[monomial] = slopes.get(monomial, 0) + factor * scale
            continue
        top, k = monomial[0].args
        share = factor * scale // k
        for inner, c in top.terms:
            slopes[inner] = slopes.get(inner, 0) + share * c
        least, most = times(share, share, top.const - k + 1, top.const)
        low, high = low + least, high + most
    return scale, {monomial: slope for monomial, slope in slopes.items() if slope}, low, high


def _periodic_span(a: Dim) -> Span | None:
    """Bounds on a sum in which all growth cancels, as in `H % 4`."""
    lines = envelope(a)
    if lines is None or lines[1]:
        return None
    scale, _, low, high = lines
    return -(-low // scale), high // scale


def _newest(entries: dict[Any, Any]) -> dict[Any, Any]:
    while len(entries) > MAX_FACTS:
        del entries[next(iter(entries))]
    return entries


class Facts:
    """An immutable set of facts, of bounded size.

    `ranges` bounds cores. `others` holds the conditions that are no bound. `sources` maps the
    result of a broadcast to the dims that went into it.
    """

    __slots__ = ("memo", "others", "ranges", "sources")

    def __init__(
        self,
        ranges: dict[Dim, Span],
        others: dict[Cond, None],
        sources: dict[Dim, tuple[Int, ...]],
    ) -> None:
        self.ranges, self.others, self.sources = ranges, others, sources
        self.memo: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, value: Any) -> Any:
        if len(self.memo) > 4 * n.MEMO_SIZE:
            self.memo.clear()
        self.memo[key] = value
        return value

    def assume(self, *conditions: Cond) -> Facts:
        """These facts and the conditions."""
        ranges, others = dict(self.ranges), dict(self.others)
        pending = list(conditions)
        for condition in pending:
            kind = condition.kind
            if kind == n.AND:
                pending.extend(condition.args)
            elif kind == n.OR:
                others[condition] = None
            else:
                core, value = condition.args
                low, high = ranges.get(core) or NO_FACTS.span(core)
                if kind == n.NE:
                    others[condition] = None
                    if low != value != high:
                        continue
                    low, high = low + (low == value), high - (high == value)
                if kind in (n.EQ, n.GE):
                    low = max(low, value)
                if kind in (n.EQ, n.LE):
                    high = min(high, value)
                ranges.pop(core, None)
                ranges[core] = (low, high)
        return Facts(_newest(ranges), _newest(others), self.sources)

    def with_sources(self, result: Dim, sources: tuple[Int, ...]) -> Facts:
        return Facts(self.ranges, self.others, _newest({**self.sources, result: sources}))

    def merge(self, other: Facts) -> Facts:
        if other is self:
            return self
        ranges = dict(self.ranges)
        for core, (low, high) in other.ranges.items():
            known = ranges.get(core, (low, high))
            ranges[core] = (max(low, known[0]), min(high, known[1]))
        others, sources = self.others | other.others, self.sources | other.sources
        for kept in (self, other):
            same_keys = len(others) == len(kept.others) and len(sources) == len(kept.sources)
            if same_keys and ranges == kept.ranges:
                return kept
        return Facts(_newest(ranges), _newest(others), _newest(sources))

    def decide(self, condition: Cond, thorough: bool = True) -> bool | None:
        """Whether the condition holds, or None if that is not clear."""
        if self.others:
            if condition in self.others:
                return True
            if opposite(condition) in self.others:
                return False
        kind = condition.kind
        if kind >= n.AND:
            verdicts = {self.decide(arg, thorough) for arg in condition.args}
            decisive = kind == n.OR
            return decisive if decisive in verdicts else None if None in verdicts else not decisive
        core, value = condition.args
        verdict = _verdict(kind, value, *self.rough(core))
        if verdict is None and thorough and len(core.terms) > 1:
            return _verdict(kind, value, *self.span(core))
        return verdict

    def rough(self, a: Int) -> Span:
        """Bounds by interval arithmetic."""
        if isinstance(a, int):
            return a, a
        if not self.ranges:
            return a.low, a.high
        found: Span | None = self.memo.get(a)
        if found is not None:
            return found
        scale, core = poly.core_of(a)
        if core is not a:
            low, high = times(scale, scale, *self.rough(core))
            return low + a.const, high + a.const
        part = poly.as_atom(a)
        if part is not None:
            low, high = self._rough_atom(part)
        else:
            low = high = 0
            for monomial, factor in a.terms:
                span = (factor, factor)
                for part in monomial:
                    span = times(*span, *self.rough(poly.of_atom(part)))
                low, high = low + span[0], high + span[1]
        known = self.ranges.get(a)
        if known is not None:
            low, high = max(low, known[0]), min(high, known[1])
        self.remember(a, (low, high))
        return low, high

    def _rough_atom(self, part: Atom) -> Span:
        if part.kind == n.NAME:
            return part.low, part.high
        args = part.args
        if part.kind == n.SELECT:
            verdict = self.decide(args[0], thorough=False)
            args = args[1:] if verdict is None else (args[1 if verdict else 2],)
        low, high = atom_span(part.kind, [self.rough(arg) for arg in args])
        return max(low, part.low), min(high, part.high)

    def span(self, a: Int) -> Span:
        """Bounds that allow for terms which move together, as in `H - 2*(H//2)`."""
        if isinstance(a, int) or len(a.terms) == 1 or (a.size > _MAX_SIZE and not a.depth):
            return self.rough(a)
        scale, core = poly.core_of(a)
        found: Span | None = self.memo.get(("span", core))
        if found is None:
            low, high = self.rough(core)
            wobble = _periodic_span(core)
            closed = wobble or self._product_span(core)
            if closed is not None:
                low, high = max(low, closed[0]), min(high, closed[1])
            if wobble is None:
                with suppress(TooLarge):
                    low = max(low, self._least_with_relations(core))
                    high = min(high, -self._least_with_relations(poly.negate(core)))
            found = (low, high)
            self.remember(("span", core), found)
        if found[0] > found[1]:
            # The facts contradict each other, so any bounds are sound.
            found = (found[0], found[0])
        low, high = times(scale, scale, *found)
        return low + a.const, high + a.const

    def _product_span(self, a: Dim) -> Span | None:
        with suppress(TooLarge):
            product = poly.as_product(a) if len(a.terms[0][0]) > 1 else None
            if product is not None:
                scale, left, right, const = product
                low, high = times(scale, scale, *times(*self.span(left), *self.span(right)))
                return low + const, high + const
        return None

    def span_given(self, a: Int, condition: Cond) -> Span:
        """Bounds on `a` where the condition holds."""
        cases = condition.args if condition.kind == n.OR else (condition,)
        spans = [self.assume(case).span(a) for case in cases]
        return min(span[0] for span in spans), max(span[1] for span in spans)

    def _least_with_relations(self, a: Int) -> int:
        best = self._least(a, _CASE_DEPTH if n.size_of(a) <= _MAX_SIZE else 2)
        if not self.ranges or isinstance(a, int):
            return best
        best = max(best, NO_FACTS.span(a)[0])
        factors, monomials = dict(a.terms), a.monomials
        sharing = (it for it in reversed(self.ranges) if not monomials.isdisjoint(it.monomials))
        related = []
        for core in islice(sharing, _MAX_WEIGHED):
            if len(core.terms) > 1:
                shared = [(factors[m], c) for m, c in core.terms if m in factors]
                for scale in {mine // theirs for mine, theirs in shared if mine % theirs == 0}:
                    bound = self.ranges[core][scale < 0]
                    if abs(bound) < n.FAR:
                        related.append((len(core.terms) - 2 * len(shared), core, scale, bound))
        related.sort(key=lambda fact: fact[0])
        for _, core, scale, bound in related[:_MAX_RELATED]:
            best = max(best, scale * bound + self._least(poly.add(a, core, -scale), 1))
        return best

    def _least(self, a: Int, depth: int) -> int:
        best = self.rough(a)[0]
        if isinstance(a, int) or len(a.terms) == 1 or not depth:
            return best
        if not a.depth and len(a.terms[0][0]) == 1:
            return best
        found: int | None = self.memo.get((a, depth))
        if found is None:
            found = max([best, *self._by_removing_an_atom(a, depth)])
            self.remember((a, depth), found)
        return found

    def _by_removing_an_atom(self, a: Dim, depth: int) -> Iterable[int]:
        """Lower bounds on `a`, from putting what one of its atoms stands for in its place."""
        factors: dict[Atom, list[int]] = {}
        for monomial, factor in a.terms:
            for part in monomial:
                factors.setdefault(part, []).append(factor)
        part = max(factors.items(), key=_urgency)[0]
        cofactor, rest = poly.split(a, part)
        sign_low, sign_high = self.rough(cofactor)

        def at(value: Int, facts: Facts = self) -> int:
            return facts._least(poly.add(rest, poly.multiply(cofactor, value)), depth - 1)

        if part.kind == n.DIV:
            top, k = part.args
            scaled = poly.add(poly.multiply(cofactor, top), rest, k)
            # Nothing branches here, so only a deep nest of divisions needs to use up depth.
            least = self._least(scaled, depth - (a.size > 40 or len(a.terms[0][0]) > 1))
            yield -((max(sign_high, 0) * (k - 1) - least) // k)
        elif part.kind == n.SELECT:
            condition, yes, no = part.args
            yield min(at(yes, self.assume(condition)), at(no, self.assume(opposite(condition))))
        elif part.kind in (n.MIN, n.MAX):
            rising = sign_low >= 0 if part.kind == n.MAX else sign_high <= 0
            if len(part.args) <= 4:
                yield (max if rising else min)(map(at, part.args))
        elif part.kind == n.QUOTIENT and self.rough(part.args[1])[0] > 0:
            top, bottom = part.args
            times_bottom, left = poly.long_divide(cofactor, bottom)
            if poly.is_constant(left, 0):
                ends = (top, poly.add(poly.subtract(top, bottom), 1))
                sums = [poly.add(rest, poly.multiply(times_bottom, end)) for end in ends]
                yield min(self._least(total, depth - 1) for total in sums)
            elif self.rough(top)[0] >= 0:
                yield min(map(at, (self.rough(poly.of_atom(part))[0], top)))
        elif sign_low >= 0 or sign_high <= 0:
            yield at(self.rough(poly.of_atom(part))[sign_low < 0])


def _urgency(with_factors: tuple[Atom, list[int]]) -> tuple[bool, int, int]:
    # A case split that must hold in every case loses nothing, so it goes first.
    part, factors = with_factors
    every_case = part.kind in (n.SELECT, n.MIN if factors[0] > 0 else n.MAX)
    return every_case, part.depth, min(factors) > 0 if part.kind == n.NAME else 0


def _verdict(kind: int, value: int, low: int, high: int) -> bool | None:
    if kind == n.GE:
        return True if low >= value else False if high < value else None
    if kind == n.LE:
        return True if high <= value else False if low > value else None
    if not low <= value <= high:
        return kind == n.NE
    return kind == n.EQ if low == high else None


NO_FACTS = Facts({}, {}, {})
