"""Shortens a tensor's dims with what its conditions say: `4*(C//4)` is `C` if `C % 4 == 0`."""

from contextlib import suppress
from typing import Any

from . import nodes as n
from . import polynomial as poly
from .facts import Facts
from .ledger import current_facts
from .nodes import Atom, Dim, Int, TooLarge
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
        return a


def shortened(dims: tuple[Any, ...]) -> tuple[Any, ...]:
    """The same dims wherever the ledger's conditions hold, and none of them longer."""
    for size in dims:
        if type(size) is Dim and size.depth:
            facts = current_facts()
            if facts.ranges or facts.others:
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
