"""Builds the integer atoms in normal form: division, min, max, select and float32 rounding."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product
from math import gcd
from typing import Any

from ..facts import NO_FACTS, Facts, atom_span, floor_single, opposite
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.nodes import Atom, Cond, Dim, Int

_MAX_OPERANDS = 16


def _make(kind: int, args: tuple[Any, ...], spans: list[tuple[int, int]] | None = None) -> Int:
    spans = spans or [NO_FACTS.span(arg) for arg in args]
    low, high = atom_span(kind, spans)
    may_divide_by_zero = kind == n.QUOTIENT and spans[1][0] <= 0 <= spans[1][1]
    return low if low >= high else poly.of_atom(n.atom(kind, args, low, high, may_divide_by_zero))


def _linear(a: Int, *kinds: int) -> list[tuple[Atom, int]]:
    """The terms of `a` that are a multiple of one atom of these kinds."""
    if isinstance(a, int):
        return []
    return [(m[0], factor) for m, factor in a.terms if len(m) == 1 and m[0].kind in kinds]


def _other(kind: int) -> int:
    return n.MIN + n.MAX - kind


def _opened(a: Int, part: Atom, factor: int) -> tuple[int, list[Int]]:
    """`a` as a min or max, by moving the rest of it inside `part`."""
    rest = poly.add(a, poly.of_atom(part), -factor)
    kind = part.kind if factor > 0 else _other(part.kind)
    return kind, [poly.add(rest, arg, factor) for arg in part.args]


def floor_divide(a: Int, b: Int) -> Int:
    """`a // b`, for a `b` that is not 0."""
    if isinstance(b, Dim):
        return _by_formula(a, b)
    if isinstance(a, int):
        return a // b
    return _by_constant(a, b) if b > 0 else _by_constant(poly.negate(a), -b)


def remainder(a: Int, b: Int) -> Int:
    return settle(poly.subtract(a, poly.multiply(b, floor_divide(a, b))))


@lru_cache(n.MEMO_SIZE)
def _by_constant(a: Dim, k: int) -> Int:
    # Multiples of k come out. Coefficients keep their sign, so that `3*H//4` stays as it is.
    whole = [(m, c // k if c > 0 else -(-c // k)) for m, c in a.terms]
    outside = poly.from_terms([*whole, ((), a.const // k)])
    top = poly.add(a, outside, -k)
    if isinstance(top, int):
        return outside
    return poly.add(outside, _proper_fraction(top, k))


def _proper_fraction(top: Dim, k: int) -> Int:
    common = gcd(k, *(factor for _, factor in top.terms))
    if common > 1:
        return floor_divide(poly.cancel(top, (), common), k // common)
    if top.terms[0][1] < 0:
        return poly.negate(floor_divide(poly.subtract(k - 1, top), k))
    for part, factor in _linear(top, n.DIV):
        if abs(factor) == 1:
            inner, m = part.args
            rest = poly.add(top, poly.of_atom(part), -factor)
            inner = inner if factor > 0 else poly.subtract(m - 1, inner)
            return floor_divide(poly.add(inner, rest, m), m * k)
    if len(top.terms) == 1:
        for part, factor in _linear(top, n.MIN, n.MAX):
            kind, args = _opened(top, part, factor)
            if sum(isinstance(arg, Dim) for arg in args) == 1:
                return extremum(kind, [floor_divide(arg, k) for arg in args])
    return _make(n.DIV, (top, k))


@lru_cache(n.MEMO_SIZE)
def _by_formula(a: Int, b: Dim) -> Int:
    if poly.is_constant(a, 0):
        return 0
    common = poly.common_atoms(a, b)
    factor = gcd(poly.content(a), poly.content(b)) * (1 if b.terms[0][1] > 0 else -1)
    if common or factor != 1:
        return floor_divide(poly.cancel(a, common, factor), poly.cancel(b, common, factor))
    own, scale = poly.common_atoms(b), poly.content(b)
    primitive = poly.cancel(b, own, scale)
    if isinstance(primitive, Dim):
        quotient, rest = poly.long_divide(a, primitive)
        if poly.is_constant(rest, 0):
            return floor_divide(quotient, poly.from_terms([(own, scale)]))
    quotient, rest = poly.long_divide(a, b)
    if NO_FACTS.span(rest)[0] >= 0 and NO_FACTS.span(poly.subtract(b, rest))[0] > 0:
        return quotient
    if len(b.terms) > 1 or b.const:
        quotient, rest = 0, a
    if isinstance(rest, Dim) and rest.high < 0 < b.low:
        # A ceiling, -(-a // b), then reads (a - 1)//b + 1.
        mirrored = _make(n.QUOTIENT, (poly.subtract(-1, rest), b))
        return poly.subtract(poly.add(quotient, -1), mirrored)
    return poly.add(quotient, _make(n.QUOTIENT, (rest, b)))


def extremum(kind: int, values: Iterable[Int], facts: Facts = NO_FACTS) -> Int:
    """The min or max of the values, without those that cannot decide it."""
    args: list[Int] = []
    for value in values:
        nested = _linear(value, n.MIN, n.MAX)
        inner_kind, inner = _opened(value, *nested[0]) if len(nested) == 1 else (None, [])
        args += inner if inner_kind == kind else [value]
    if len(args) > _MAX_OPERANDS:
        raise n.TooLarge
    kept: list[Int] = []
    for arg in sorted(args, key=lambda arg: (n.size_of(arg), n.key_of(arg))):
        if not any(_wins(kind, other, arg, facts) for other in kept):
            kept = [other for other in kept if not _wins(kind, arg, other, facts)] + [arg]
    if len(kept) == 1:
        return kept[0]
    if len(kept) == 2:
        clamped = _clamp(kind, kept, facts)
        if clamped is not None:
            return clamped
    kept.sort(key=n.key_of)
    if len(kept) == 2 and kind == n.MAX and poly.is_constant(poly.add(*kept), 0):
        return _make(kind, tuple(kept), [NO_FACTS.span(kept[0]), NO_FACTS.span(kept[1]), (0, 0)])
    return _make(kind, tuple(kept))


def _wins(kind: int, a: Int, b: Int, facts: Facts) -> bool:
    """Whether `a` is always at least as far in the direction of `kind` as `b`."""
    difference = poly.subtract(a, b)
    if kind == n.MAX:
        return facts.rough(difference)[0] >= 0 or facts.span(difference)[0] >= 0
    return facts.rough(difference)[1] <= 0 or facts.span(difference)[1] <= 0


def _clamp(kind: int, pair: list[Int], facts: Facts) -> Int | None:
    """`min(max(x, a), b)` as `max(min(x, b), a)`, so that repeated clamps do not nest."""
    for value, limit in (pair, pair[::-1]):
        nested = _linear(value, n.MIN, n.MAX)
        if kind == n.MIN and len(nested) == 1 and isinstance(limit, int):
            inner_kind, inner = _opened(value, *nested[0])
            if inner_kind == n.MAX and sum(isinstance(arg, Dim) for arg in inner) == 1:
                limited = [extremum(n.MIN, (arg, limit), facts) for arg in inner]
                return extremum(n.MAX, limited, facts)
    return None


def choose(condition: Cond, yes: Int, no: Int, facts: Facts = NO_FACTS) -> Int:
    """`yes if condition else no`."""
    if condition.kind % 2:
        condition, yes, no = opposite(condition), no, yes
    yes, no = _in_branch(yes, condition, facts), _in_branch(no, opposite(condition), facts)
    if poly.identical(yes, no):
        return yes
    # A branch that divides by what may be 0 has to stay behind its condition.
    if not any(isinstance(branch, Dim) and branch.partial for branch in (yes, no)):
        difference = poly.subtract(yes, no)
        yes_low, yes_high = facts.span_given(difference, condition)
        if yes_low >= 0 >= yes_high:
            return no
        no_low, no_high = facts.span_given(difference, opposite(condition))
        if no_low >= 0 >= no_high:
            return yes
        if yes_high <= 0 <= no_low:
            return extremum(n.MIN, (yes, no), facts)
        if no_high <= 0 <= yes_low:
            return extremum(n.MAX, (yes, no), facts)
    spans = [NO_FACTS.span_given(yes, condition), NO_FACTS.span_given(no, opposite(condition))]
    for index, branch in ((0, no), (1, yes)):
        if spans[index][0] > spans[index][1]:
            return branch
    return _make(n.SELECT, (condition, yes, no), spans)


def _in_branch(a: Int, condition: Cond, facts: Facts) -> Int:
    """`a` without the selects that the branch's condition settles."""
    for part, factor in _linear(a, n.SELECT):
        verdict = facts.assume(condition).decide(part.args[0], thorough=False)
        if verdict is not None:
            chosen = part.args[1 if verdict else 2]
            a = poly.add(a, poly.subtract(chosen, poly.of_atom(part)), factor)
    return a


@lru_cache(n.MEMO_SIZE)
def single(a: Int, k: int = 1) -> Int:
    """The floor of `a / k` rounded to float32."""
    if isinstance(a, int):
        return floor_single(a, k)
    low, high = NO_FACTS.span(a)
    if max(high, -low) <= 2**24:
        return floor_divide(a, k)
    if k == 1:
        common = poly.content(a)
        twos = (common & -common) * (1 if a.terms[0][1] > 0 else -1)
        if twos != 1:
            return poly.multiply(single(poly.cancel(a, (), twos)), twos)
        part = poly.as_atom(a)
        if part is not None and part.kind == n.DIV and part.args[1].bit_count() == 1:
            # Dropping low bits of a float32 leaves a float32.
            part = poly.as_atom(part.args[0])
        if part is not None and part.kind == n.SINGLE:
            return a
    return _make(n.SINGLE, (a, k))


@lru_cache(n.MEMO_SIZE)
def settle(a: Int) -> Int:
    """A sum in its shortest known form: `N - max(N - 3, 0)` is `min(N, 3)`."""
    if isinstance(a, int) or len(a.terms) == 1 or not a.depth:
        return a
    low, high = NO_FACTS.span(a)
    if low == high:
        return low
    for part in poly.atoms_of(a):
        halved = _halved(a, part) if part.kind == n.DIV and part.args[1] % 2 == 0 else None
        if halved is not None:
            return settle(halved)
        mirrored = _mirrored(a, part) if part.kind == n.DIV else None
        if mirrored is not None:
            return settle(mirrored)
    nested = _linear(a, n.MIN, n.MAX)
    if len(nested) == 1:
        kind, args = _opened(a, *nested[0])
        if sum(map(n.size_of, args)) + 1 < a.size:
            return extremum(kind, args)
    if len(nested) != 2:
        return a
    # The parts of a split add up again: `min(x, 2) + max(x - 2, 0)` is x.
    options = [
        [poly.multiply(poly.subtract(arg, poly.of_atom(part)), factor) for arg in part.args]
        for part, factor in nested
    ]
    for first, second in islice(product(*options), 9):
        change = poly.add(first, second)
        if NO_FACTS.span(change) == (0, 0):
            return settle(poly.add(a, change))
    return _as_overlap(a, nested)


def _as_overlap(a: Dim, nested: list[tuple[Atom, int]]) -> Int:
    """The length of a slice, `min(x, end) - min(x, start)`, with x written once."""
    (short, minus), (long, plus) = sorted(nested, key=lambda term: term[1])
    if long.kind != n.MIN or short.kind != n.MIN or plus != -minus:
        return a
    ends, starts = (
        [arg for arg in mine.args if not any(poly.identical(arg, x) for x in other.args)]
        for mine, other in ((long, short), (short, long))
    )
    if len(ends) != 1 or len(starts) != 1 or not _wins(n.MAX, ends[0], starts[0], NO_FACTS):
        return a
    before = poly.subtract(poly.of_atom(long), poly.of_atom(short))
    after = extremum(n.MAX, (settle(poly.subtract(poly.of_atom(long), starts[0])), 0))
    return poly.add(a, poly.subtract(after, before), plus)


def _halved(a: Dim, part: Atom) -> Int | None:
    """`a` with one half of a division as the whole less the other half, if that is shorter.

    `H//4 - (H + 4)//8` is `H//8`.
    """
    top, k = part.args
    for whole in poly.atoms_of(a):
        if whole.kind == n.DIV and 2 * whole.args[1] == k and whole.args[0].terms == top.terms:
            shift, odd = divmod(top.const - whole.args[0].const, k // 2)
            if not odd:
                other = floor_divide(poly.add(whole.args[0], (1 - shift) * k // 2), k)
                cofactor, rest = poly.split(a, part)
                result = poly.add(
                    rest, poly.multiply(cofactor, poly.subtract(poly.of_atom(whole), other))
                )
                if isinstance(result, int) or len(result.terms) < len(a.terms):
                    return result
    return None


def _mirrored(a: Dim, part: Atom) -> Int | None:
    """`a` with a division counted from the other end, if that has fewer terms.

    `H - H//2` is `(H + 1)//2`, and `H - 3*H//4` is `(H + 3)//4`.
    """
    top, k = part.args
    (lead, factor), *others = top.terms
    if others or (2 * factor < k and len(a.terms[0][0]) == 1):
        return None
    whole = poly.from_terms([(lead, 1)])
    other_end = poly.subtract(whole, floor_divide(poly.add(poly.subtract(k - 1, top), whole, k), k))
    cofactor, rest = poly.split(a, part)
    result = poly.add(rest, poly.multiply(cofactor, other_end))
    return result if isinstance(result, int) or len(result.terms) < len(a.terms) else None
