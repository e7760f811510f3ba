"""Writes one quotient in terms of another by the same divisor, which a solver does not think of.

So `(a + b - 1) // b`, `(a - 1) // b + 1` and `-(-a // b)` become one formula where `b` is positive.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from opgen.prover import terms
from opgen.prover.rewriting import Context
from opgen.prover.terms import Formula, Term, equal, ite


def merged(formula: Formula) -> Formula:
    """The same formula, with fewer quotients by divisors that it makes positive."""
    while type(formula) is Term:
        context = Context().assuming(formula)
        known = (it for it in _related(formula) if context(it[0]) is True)
        if (found := next(known, None)) is None:
            break
        is_positive, old, new = found
        formula = is_positive & Context({old: new})(formula)
    return formula


def open_signs(formula: Formula) -> list[Term]:
    """The tests under which `merged` could do more."""
    context = Context().assuming(formula)
    return [test for test, _, _ in _related(formula) if type(context(test)) is not bool]


def _related(formula: Formula) -> Iterator[tuple[Formula, Term, Formula]]:
    """A test, a quotient, and what it equals under that test in terms of an older quotient."""
    by_divisor: dict[Term, list[Term]] = {}
    for term in terms.reachable([formula]):
        if term.op == "div" and type(term.args[1]) is Term:
            by_divisor.setdefault(term.args[1], []).append(term)
    for b, quotients in by_divisor.items():
        for first, second in combinations(quotients, 2):
            if (same := _in_terms_of(first, second.args[0])) is not None:
                yield b > 0, second, same


def _in_terms_of(quotient: Term, dividend: Formula) -> Formula | None:
    """`dividend // b`, where `quotient` is `a // b` and `b` is positive."""
    a, b = quotient.args
    for x, q in ((a, quotient), (-a - 1, -quotient - 1)):
        times, rest = _divided(dividend - x, b)
        if type(rest) is not Term and abs(rest) <= 1:
            # One more, or one less, changes the quotient only next to a multiple.
            return q + times + ite(equal(x - b * q, b - 1 if rest > 0 else 0), rest, 0)
    return None


def _divided(x: Formula, b: Term) -> tuple[Formula, Formula]:
    """`times` and `rest` such that `x == times * b + rest`, going by the highest product in `b`."""
    key, factor = max(terms.parts(b).items(), key=lambda part: len(part[0]))
    found = {
        terms.without(own, key): c // factor
        for own, c in terms.parts(x).items()
        if all(own.count(atom) >= key.count(atom) for atom in key)
    }
    times = terms.polynomial(found)
    return times, x - times * b
