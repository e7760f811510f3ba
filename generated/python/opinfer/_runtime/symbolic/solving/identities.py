# Copied here by opgen, as support for the generated code. Do not edit.
"""Proves that a condition on several names holds for all the values that each has by itself.

With `k*t + r` for a name, its divisions by k come out even, and equal polynomials cancel.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import lcm

from ..algebra.substitution import Rewriter
from ..facts import Facts
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Dim, TooLarge, Truth
from . import one_name
from .monotony import Point
from .progressions import between, count

_MAX_NAMES = 4
_MAX_CASES = 400
# float32 holds every integer up to here.
EXACT_IN_FLOAT32 = 2**24


def atoms_within(x: object) -> Iterator[Atom]:
    """Every atom in a formula, outer ones first."""
    if isinstance(x, Atom):
        yield x
    if isinstance(x, Dim | Cond | Atom):
        for part in poly.operands(x):
            yield from atoms_within(part)


def rounded_in(x: object) -> list[Dim]:
    """What a formula rounds to float32."""
    return [part.args[0] for part in atoms_within(x) if part.kind == n.SINGLE]


def fails_somewhere(condition: Cond, sets: Mapping[Atom, list[range]]) -> bool:
    """Whether one of a few choices from the sets, which are not empty, breaks the condition."""
    names = sorted(leaves(condition), key=n.key_of)
    for turn in range(12):
        runs = [sets[leaf][turn * (at + 1) % len(sets[leaf])] for at, leaf in enumerate(names)]
        # Some turns count from the end, some at a pace of their own for each name.
        steps = [turn * (7 + 6 * at) if turn % 3 else -(turn >> at & 1) for at in range(len(runs))]
        values = [run[step % count(run)] for step, run in zip(steps, runs, strict=True)]
        if not Point(dict(zip(names, values, strict=True))).holds(condition):
            return True
    return False


def always_holds(condition: Cond, sets: Mapping[Atom, list[range]]) -> bool:
    """False also where there is no quick proof."""
    names = sorted(leaves(condition), key=n.key_of)
    if len(names) > _MAX_NAMES or not all(sets[leaf] for leaf in names):
        return False
    if fails_somewhere(condition, sets):
        return False
    cases, budget = [condition], _MAX_CASES
    with suppress(TooLarge):
        for leaf in names:
            left: dict[Cond, None] = {}
            for case in cases:
                for truth in _on_each_remainder(case, leaf, sets[leaf]):
                    budget -= 1
                    if truth is False or budget < 0:
                        return False
                    if isinstance(truth, Cond):
                        left[truth] = None
            cases = list(left)
    return not cases


def _on_each_remainder(condition: Cond, leaf: Atom, runs: list[range]) -> Iterator[Truth]:
    parts = (part for part in atoms_within(condition) if leaf in leaves(part))
    period = lcm(*(part.args[1] for part in parts if part.kind == n.DIV))
    for run in runs:
        stride = lcm(period, run.step) // run.step
        for start in range(min(stride, count(run))):
            piece = run[start::stride]
            turns = poly.of_atom(n.atom(n.NAME, (leaf.args[0], None, None), 0, count(piece) - 1))
            value = poly.add(piece[0], turns, piece.step * (count(piece) > 1))
            yield Rewriter({leaf: value}.get).truth(condition)


def safe_from_rounding(condition: Cond) -> int | None:
    """A size up to which a condition always holds, if only float32's rounding can break it."""
    rounded, names = rounded_in(condition), leaves(condition)
    for limit in (2**bits for bits in range(40, 5, -1)) if rounded else ():
        sets = {leaf: [between(one_name.all_values(leaf)[0], -limit, limit)] for leaf in names}
        if _is_exact(rounded, one_name.within_sets(sets)):
            return limit if holds_within(condition, sets) else None
    return None


def _is_exact(rounded: list[Dim], facts: Facts) -> bool:
    return all(abs(end) <= EXACT_IN_FLOAT32 for x in rounded for end in facts.rough(x))


def holds_within(condition: Cond, sets: Mapping[Atom, list[range]]) -> bool:
    """Whether the sets' ends decide a condition, or leave no rounding that could break it."""
    facts, rounded = one_name.within_sets(sets), rounded_in(condition)
    if rounded and _is_exact(rounded, facts):
        with suppress(TooLarge):
            exact = Rewriter(lambda _: None, facts).truth(condition)
            return always_holds(exact, sets) if isinstance(exact, Cond) else exact
    return facts.decide(condition) is True
