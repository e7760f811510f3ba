"""Shortens what a tensor shows: its dims by what its conditions say, and those by each other.

`4*(C//4)` is `C` if `C % 4 == 0`, and `C % 4 == 0` makes `C % 2 == 0` needless.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, TypeVar

from ..algebra import integers, logic
from ..algebra.ledger import Quiet, Record, current_facts
from ..algebra.substitution import Rewriter
from ..facts import MAX_FACTS, NO_FACTS, Facts, opposite
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Dim, Int, TooLarge, Truth
from . import one_name
from .identities import always_holds
from .progressions import TooHard, count

_MAX_SIZE = 60
_MAX_ON_ONE_NAME = 48

_Item = TypeVar("_Item")
Summed = tuple[Cond, tuple[str, ...]]
"""A condition, and the origins of the records that it sums up."""


def _as_it_is(part: Atom) -> Int | None:
    """Spares the rebuilding of an atom such as `(H + 1)//2`, which has nothing to shorten."""
    return poly.of_atom(part) if part.kind == n.DIV and part.depth == 1 else None


class _Shortener(Rewriter):
    def __init__(self, facts: Facts) -> None:
        super().__init__(_as_it_is, facts)
        ranges = facts.ranges.items()
        self._equations = [
            (core, low) for core, (low, high) in ranges if low == high and core.depth
        ]

    def integer(self, a: Int, strict: bool = True) -> Int:
        a = super().integer(a, strict=False)
        for core, value in reversed(self._equations):
            present = poly.atoms_of(a)
            for term in core.terms:
                if term[0][-1] in present:
                    divisor = poly.from_terms([term])
                    assert isinstance(divisor, Dim)
                    times = poly.long_divide(a, divisor)[0]
                    shorter = poly.subtract(a, poly.multiply(times, poly.add(core, -value)))
                    if n.size_of(shorter) < n.size_of(a):
                        a = shorter
        return _as_clamp(a) if isinstance(a, Dim) else a


def _under_extrema(a: Int) -> list[Atom]:
    """Each min and max in a formula, and the atoms directly under them."""
    found = poly.atoms_of(a)
    for part in found:
        if part.kind in (n.MIN, n.MAX):
            found += [inner for arg in part.args for inner in poly.atoms_of(arg)]
    return found


@lru_cache(n.MEMO_SIZE)
def _as_clamp(a: Dim) -> Int:
    """`a` as `max(min(x + c, high), low)` if it is one, as most slices of slices are."""
    bases = [part for part in _under_extrema(a) if part.kind not in (n.MIN, n.MAX)]
    if len(bases) < 2 or len(set(bases)) > 1:
        return a
    base = bases[0]
    leaf = n.atom(n.NAME, ("x", None, None), base.low, base.high)

    def at(value: Int) -> Int:
        return Rewriter(lambda part: value if part is base else None).integer(a)

    def differences(other: Int) -> list[range]:
        unequal = logic.comparison(n.NE, poly.subtract(at(poly.of_atom(leaf)), other), 0)
        if isinstance(unequal, bool):
            return one_name.all_values(leaf) * unequal
        return one_name.values(leaf, [unequal])

    def clamp(x: Int, shift: Int) -> Int:
        capped = integers.extremum(n.MIN, (poly.add(x, shift), at(base.high)))
        return integers.extremum(n.MAX, (capped, at(base.low)))

    with suppress(TooHard):
        for rising in differences(at(base.low))[:1]:
            shift = poly.add(at(rising[0]), -rising[0])
            if not differences(clamp(poly.of_atom(leaf), shift)):
                return min(a, clamp(poly.of_atom(base), shift), key=n.size_of)
    return a


def shortened(dims: tuple[Any, ...]) -> tuple[Any, ...]:
    """The same dims wherever the ledger's conditions hold, and none of them longer."""
    for size in dims:
        if type(size) is Dim and size.depth:
            facts = current_facts()
            if facts.ranges or facts.others or size.size > 5:
                return tuple([_shortened(d, facts) if type(d) is Dim else d for d in dims])
    return dims


def _shortened(size: Dim, facts: Facts) -> Int:
    if not size.depth or size.size > _MAX_SIZE:
        return size
    result: Int | None = facts.memo.get(("short", size))
    if result is None:
        result = size
        with suppress(TooLarge):
            shorter = _Shortener(facts).integer(size)
            result = shorter if n.size_of(shorter) < size.size else size
        facts.remember(("short", size), result)
    return result


def fewest(items: list[_Item], suffice: Callable[[list[_Item], _Item], bool]) -> list[_Item]:
    """Drops each item, the last first, for which `suffice(the others, the item)`."""
    for item in reversed(items):
        others = [other for other in items if other is not item]
        if suffice(others, item):
            items = others
    return items


def summarize(records: list[Record]) -> list[Summed]:
    """Conditions that hold exactly when the records all do, the limits of int64 aside."""
    groups: dict[frozenset[Atom], list[Record]] = {}
    for record in _without_implied(_tightest([r for r in records if not isinstance(r[1], Quiet)])):
        groups.setdefault(leaves(record[0]), []).append(record)

    @cache
    def alone(leaf: Atom) -> list[range]:
        with suppress(TooHard):
            return one_name.values(leaf, [c for c, _ in groups.get(frozenset([leaf]), ())])
        return one_name.all_values(leaf)

    summary = []
    for names, group in groups.items():
        if len(names) > 1 and any(condition.depth > 1 for condition, _ in group):
            sets = {leaf: alone(leaf) for leaf in names}
            group = [record for record in group if not always_holds(record[0], sets)]
        summed = _as_they_are(group)
        if len(names) == 1 and len(group) <= _MAX_ON_ONE_NAME:
            with suppress(TooHard, TooLarge):
                summed = _on_one_name(next(iter(names)), group)
        summary += summed
    return summary


def _tightest(records: list[Record]) -> list[Record]:
    """Of the bounds on one side of one quantity, only the tightest."""
    kept: dict[object, Record] = {}
    for condition, origin in records:
        if condition.kind not in (n.GE, n.LE):
            kept[condition] = condition, origin
            continue
        core, value = condition.args
        rival = kept.get((condition.kind, core))
        if rival is None or (value > rival[0].args[1]) == (condition.kind == n.GE):
            kept[condition.kind, core] = condition, origin
    return list(kept.values())


def _without_implied(records: list[Record]) -> list[Record]:
    if not 1 < len(records) <= MAX_FACTS:
        return records
    kept = list(records)
    for index in reversed(range(len(kept))):
        condition, origin = kept[index]
        facts = NO_FACTS.assume(*(other for other, _ in kept[:index] + kept[index + 1 :]))
        with suppress(TooLarge):
            reduced = logic.simplify(_with_fixed_names(condition, facts), facts)
            if reduced is True:
                del kept[index]
            elif isinstance(reduced, Cond):
                kept[index] = reduced, origin
    return kept


def _with_fixed_names(formula: Cond, facts: Facts) -> Truth:
    spans = {leaf: facts.rough(poly.of_atom(leaf)) for leaf in leaves(formula)}
    fixed = {leaf: low for leaf, (low, high) in spans.items() if low == high}
    return Rewriter(fixed.get).truth(formula) if fixed else formula


def _implies(leaf: Atom, premises: list[Record], formula: Cond) -> bool:
    try:
        return not one_name.values(leaf, [*(c for c, _ in premises), opposite(formula)])
    except TooHard:
        return False


def _on_one_name(leaf: Atom, group: list[Record]) -> list[Summed]:
    runs = one_name.values(leaf, [condition for condition, _ in group])
    group = fewest(group, lambda others, record: _implies(leaf, others, record[0]))
    window = _as_window(leaf, runs)
    if window is not None and window.size < sum(condition.size for condition, _ in group):
        return [(window, tuple(dict.fromkeys(origin for _, origin in group)))]
    if len(runs) != 1 or all(_is_plain(leaf, condition) for condition, _ in group):
        return _as_they_are(group)
    if runs[0].step > 1 and 1 < count(runs[0]) < 4:
        # `N == 1 or N == 4` is a progression only by chance.
        return _as_they_are(group)

    def origins(formula: Cond) -> tuple[str, ...]:
        needed = fewest(group, lambda others, _: bool(others) and _implies(leaf, others, formula))
        return tuple(dict.fromkeys(origin for _, origin in needed))

    return [(formula, origins(formula)) for formula in _describe(leaf, runs[0])]


def _as_window(leaf: Atom, runs: list[range]) -> Cond | None:
    """`25..32, 57..64, ...` as `(H + 7) % 32 <= 7`."""
    if len(runs) < 2 or any(r.step != runs[0].step or r[-1] + r.step <= leaf.high for r in runs):
        return None
    period = runs[0].step
    remainders = {run[0] % period for run in runs}
    starts = [r for r in remainders if (r - 1) % period not in remainders]
    if len(starts) != 1 or any(run[0] - period >= leaf.low for run in runs):
        return None
    place = integers.remainder(poly.add(poly.of_atom(leaf), -starts[0] % period), period)
    window = logic.comparison(n.LE, place, len(remainders) - 1)
    return window if isinstance(window, Cond) else None


def _as_they_are(records: list[Record]) -> list[Summed]:
    return [(condition, (origin,)) for condition, origin in records]


def _is_plain(leaf: Atom, condition: Cond) -> bool:
    runs = one_name.values(leaf, [condition])
    return len(runs) == 1 and any(condition is plain for plain in _describe(leaf, runs[0]))


def _describe(leaf: Atom, run: range) -> list[Cond]:
    """A progression as a remainder and bounds."""
    name = poly.of_atom(leaf)
    if count(run) == 1:
        truths = [logic.comparison(n.EQ, name, run[0])]
    else:
        truths = [logic.is_zero(integers.remainder(poly.add(name, -run[0]), run.step))]
        if run[0] - run.step >= leaf.low:
            truths.append(logic.comparison(n.GE, name, run[0]))
        if run[-1] + run.step <= leaf.high:
            truths.append(logic.comparison(n.LE, name, run[-1]))
    return [truth for truth in truths if isinstance(truth, Cond)]
