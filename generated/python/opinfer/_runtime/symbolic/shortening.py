# Copied here by opgen, as support for the generated code. Do not edit.
"""Shortens a tensor's dims with what its conditions say: `4*(C//4)` is `C` if `C % 4 == 0`."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from . import integers, logic, one_name
from . import nodes as n
from . import polynomial as poly
from .facts import Facts
from .ledger import current_facts
from .nodes import Atom, Dim, Int, TooLarge
from .progressions import TooHard
from .substitution import Rewriter

_MAX_SIZE = 60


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


def _innards(a: Int) -> list[Atom]:
    """Each min and max in a formula, and the atoms directly under them."""
    found = poly.atoms_of(a)
    for part in found:
        if part.kind in (n.MIN, n.MAX):
            found += [inner for arg in part.args for inner in poly.atoms_of(arg)]
    return found


@lru_cache(n.MEMO_SIZE)
def _as_clamp(a: Dim) -> Int:
    """`a` as `max(min(x + c, high), low)` if it is one, as most slices of slices are."""
    bases = [part for part in _innards(a) if part.kind not in (n.MIN, n.MAX)]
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
