# Copied here by opgen, as support for the generated code. Do not edit.
"""Builds conditions in normal form: comparisons of a core with a constant, `and` and `or`."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from ..facts import NO_FACTS, Facts, opposite
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.nodes import Atom, Cond, Dim, Int, Truth

# Weighing each part of a conjunction against the others is quadratic.
_MAX_WEIGHED = 8


def negation(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else opposite(truth)


@lru_cache(n.MEMO_SIZE)
def not_negative(a: Int) -> Truth:
    """`a >= 0`."""
    if isinstance(a, int):
        return a >= 0
    if a.low >= 0 or a.high < 0:
        return a.low >= 0
    low, high = NO_FACTS.span(a)
    if low >= 0 or high < 0:
        return low >= 0
    scale, core = poly.core_of(a)
    if scale < 0:
        return negation(_at_least(core, a.const // -scale + 1))
    return _at_least(core, -(a.const // scale))


def _at_least(core: Dim, bound: int) -> Truth:
    if bound in (0, 1):
        positive = tuple(part for part in poly.common_atoms(core) if part.low > 0)
        if positive:
            return not_negative(poly.add(poly.cancel(core, positive), -bound))
    product = poly.as_product(core)
    if product is not None and bound == product[3] + 1:
        sides = product[1:3]
        if all(NO_FACTS.span(side)[0] >= 0 for side in sides):
            return all_of([not_negative(poly.add(side, -1)) for side in sides])
    a = poly.add(core, -bound)
    assert isinstance(a, Dim)
    opened = _openable(a)
    if opened is not None:
        part, factor, rest = opened
        if part.kind in (n.DIV, n.QUOTIENT):
            top, k = part.args
            if factor < 0:
                top = poly.subtract(poly.add(k, -1), top)
            return not_negative(poly.add(top, poly.multiply(rest, k)))
        if part.kind == n.SELECT:
            return _by_branch(part, factor, rest, not_negative)
        cases = [not_negative(poly.add(rest, arg, factor)) for arg in part.args]
        return all_of(cases) if (part.kind == n.MIN) == (factor > 0) else any_of(cases)
    return n.cond(n.GE, (core, bound))


@lru_cache(n.MEMO_SIZE)
def is_zero(a: Int) -> Truth:
    """`a == 0`."""
    if isinstance(a, int):
        return a == 0
    if a.low > 0 or a.high < 0:
        return False
    scale, core = poly.core_of(a)
    low, high = NO_FACTS.span(a)
    if a.const % scale or low > 0 or high < 0:
        return False
    nonzero = tuple(part for part in poly.common_atoms(a) if part.low > 0 or part.high < 0)
    if nonzero:
        return is_zero(poly.cancel(a, nonzero))
    product = poly.as_product(a)
    if product is not None and not product[3]:
        return any_of(map(is_zero, product[1:3]))
    if low == 0 or high == 0:
        return not_negative(a if high == 0 else poly.negate(a))
    value = -a.const // scale
    reduced = poly.add(core, -value)
    assert isinstance(reduced, Dim)
    opened = _openable(reduced)
    if opened is not None:
        part, factor, rest = opened
        if part.kind == n.SELECT:
            return _by_branch(part, factor, rest, is_zero)
        if part.kind in (n.MIN, n.MAX) or (part.kind == n.DIV and isinstance(rest, int)):
            return all_of([not_negative(a), not_negative(poly.negate(a))])
    return n.cond(n.EQ, (core, value))


def _openable(a: Dim) -> tuple[Atom, int, Int] | None:
    """An atom whose operands can be compared in its place, as in `a == factor * atom + rest`."""
    compound = [part for part in poly.atoms_of(a) if part.kind != n.NAME]
    for part in compound:
        factor, rest = poly.split(a, part)
        if not isinstance(factor, int):
            continue
        if part.kind == n.DIV and abs(factor) == 1 and len(compound) == 1:
            return part, factor, rest
        is_alone = abs(factor) == 1 and isinstance(rest, int)
        if part.kind == n.QUOTIENT and is_alone and part.args[1].low > 0:
            return part, factor, rest
        if part.kind in (n.MIN, n.MAX, n.SELECT) and part.depth <= 6:
            args = part.args[part.kind == n.SELECT :]
            totals = [rest, *(poly.add(rest, arg, factor) for arg in args)]
            if any(isinstance(total, int) for total in totals):
                return part, factor, rest
    return None


def _by_branch(part: Atom, factor: int, rest: Int, test: Callable[[Int], Truth]) -> Truth:
    condition, yes, no = part.args
    return either(condition, test(poly.add(rest, yes, factor)), test(poly.add(rest, no, factor)))


def either(condition: Cond, yes: Truth, no: Truth) -> Truth:
    """`yes if condition else no`."""
    if yes is no:
        return yes
    if yes is True or no is True:
        return any_of([condition, no] if yes is True else [opposite(condition), yes])
    return any_of([all_of([condition, yes]), all_of([opposite(condition), no])])


def comparison(kind: int, a: Int, value: int) -> Truth:
    """`a` compared with a constant, as a condition's kind says."""
    if kind == n.LE:
        return not_negative(poly.subtract(value, a))
    difference = poly.add(a, -value)
    if kind == n.GE:
        return not_negative(difference)
    return is_zero(difference) if kind == n.EQ else negation(is_zero(difference))


def any_of(truths: Iterable[Truth]) -> Truth:
    return negation(all_of(map(negation, truths)))


def all_of(truths: Iterable[Truth]) -> Truth:
    parts: set[Cond] = set()
    for truth in truths:
        if isinstance(truth, Cond):
            parts.update(truth.parts)
        elif not truth:
            return False
    if len(parts) < 2:
        return parts.pop() if parts else True
    return _conjunction(frozenset(parts))


@lru_cache(n.MEMO_SIZE)
def _conjunction(given: frozenset[Cond]) -> Truth:
    if sum(part.size for part in given) > 2 * n.MAX_SIZE:
        raise n.TooLarge
    parts = merge_bounds(sorted(given, key=n.key_of))
    if parts is None:
        return False
    for part in reversed(parts) if 1 < len(parts) <= _MAX_WEIGHED else ():
        others = [other for other in parts if other is not part]
        reduced = simplify(part, NO_FACTS.assume(*others), thorough=False)
        if reduced is part and part.kind == n.OR:
            without = NO_FACTS.assume(opposite(part))
            if any(without.decide(other, thorough=False) is False for other in others):
                reduced = True
        if isinstance(reduced, bool) or reduced.size < part.size:
            return all_of([*others, reduced])
    if len(parts) < 2:
        return parts[0] if parts else True
    return n.cond(n.AND, tuple(sorted(parts, key=n.key_of)))


def merge_bounds(parts: list[Cond]) -> list[Cond] | None:
    """The parts with each core's comparisons made as few as can be. None if they clash."""
    merged = [part for part in parts if part.kind == n.OR]
    groups: dict[Dim, list[Cond]] = {}
    for part in parts:
        if part.kind != n.OR:
            groups.setdefault(part.args[0], []).append(part)
    for core, group in groups.items():
        if len(group) == 1:
            merged += group
            continue
        least, most = NO_FACTS.span(core)
        low = max([least, *(c.args[1] for c in group if c.kind in (n.EQ, n.GE))])
        high = min([most, *(c.args[1] for c in group if c.kind in (n.EQ, n.LE))])
        holes = {c.args[1] for c in group if c.kind == n.NE}
        while low in holes:
            low += 1
        while high in holes:
            high -= 1
        if low > high:
            return None
        if least < low == high < most:
            merged.append(n.cond(n.EQ, (core, low)))
            continue
        merged += [n.cond(n.GE, (core, low))] * (low > least)
        merged += [n.cond(n.LE, (core, high))] * (high < most)
        merged += [n.cond(n.NE, (core, hole)) for hole in sorted(holes) if low < hole < high]
    return merged


def simplify(truth: Truth, facts: Facts, thorough: bool = True) -> Truth:
    """A condition that is the same as `truth` wherever the facts hold."""
    if isinstance(truth, bool):
        return truth
    verdict = facts.decide(truth, thorough)
    if verdict is not None:
        return verdict
    if truth.kind < n.AND:
        return truth
    args = [simplify(arg, facts, thorough) for arg in truth.args]
    if all(new is old for new, old in zip(args, truth.args, strict=True)):
        return truth
    return all_of(args) if truth.kind == n.AND else any_of(args)
