# Copied here by opgen, as support for the generated code. Do not edit.
"""Ring arithmetic on polynomials over atoms, with no regard to what the atoms mean."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from math import gcd
from operator import attrgetter
from typing import Any

from .nodes import MAX_SIZE, MEMO_SIZE, Atom, Cond, Dim, Int, Monomial, Terms, TooLarge, dim

_atom_order = attrgetter("key")


def _term_order(term: tuple[Monomial, int]) -> tuple[int, list[Any]]:
    # Graded lexicographic order, on which long division relies.
    return -len(term[0]), [part.key for part in term[0]]


def terms_of(a: Int) -> Terms:
    """The terms of `a`, leading one first. The constant is the term with no atoms."""
    if isinstance(a, Dim):
        return (*a.terms, ((), a.const)) if a.const else a.terms
    return (((), a),) if a else ()


def from_terms(terms: Iterable[tuple[Monomial, int]]) -> Int:
    factors: dict[Monomial, int] = {}
    for monomial, factor in terms:
        factors[monomial] = factors.get(monomial, 0) + factor
    const = factors.pop((), 0)
    kept = [term for term in factors.items() if term[1]]
    if len(kept) > 1:
        kept.sort(key=_term_order)
    return dim(const, tuple(kept))


@lru_cache(MEMO_SIZE)
def of_atom(part: Atom) -> Dim:
    result = dim(0, (((part,), 1),))
    assert isinstance(result, Dim)
    return result


def as_atom(a: Int) -> Atom | None:
    """The atom that `a` consists of, if it is nothing more."""
    return a.atom if isinstance(a, Dim) else None


def is_constant(a: Int, value: int) -> bool:
    return isinstance(a, int) and a == value


def identical(a: Int, b: Int) -> bool:
    return a is b or (isinstance(b, int) and is_constant(a, b))


@lru_cache(MEMO_SIZE)
def add(a: Int, b: Int, factor: int = 1) -> Int:
    """`a + factor * b`."""
    if isinstance(b, int):
        if isinstance(a, int):
            return a + factor * b
        return dim(a.const + factor * b, a.terms) if b else a
    if isinstance(a, int):
        if factor == 1:
            return dim(a + b.const, b.terms) if a else b
        terms = tuple([(monomial, c * factor) for monomial, c in b.terms]) if factor else ()
        return dim(a + factor * b.const, terms)
    factors, is_in_order = dict(a.terms), True
    for monomial, c in b.terms:
        is_in_order = is_in_order and monomial in factors
        if total := factors.get(monomial, 0) + c * factor:
            factors[monomial] = total
        else:
            factors.pop(monomial, None)
    kept = factors.items() if is_in_order else sorted(factors.items(), key=_term_order)
    return dim(a.const + factor * b.const, tuple(kept))


def subtract(a: Int, b: Int) -> Int:
    return add(a, b, -1)


def negate(a: Int) -> Int:
    return add(0, a, -1)


@lru_cache(MEMO_SIZE)
def multiply(a: Int, b: Int) -> Int:
    if isinstance(b, int):
        return add(0, a, b)
    if isinstance(a, int):
        return add(0, b, a)
    if len(a.terms) * len(b.terms) > MAX_SIZE:
        raise TooLarge
    return from_terms(
        (tuple(sorted(left + right, key=_atom_order)), c * d)
        for left, c in terms_of(a)
        for right, d in terms_of(b)
    )


def content(a: Int) -> int:
    """The greatest common divisor of all the coefficients."""
    return gcd(*(factor for _, factor in terms_of(a)))


@lru_cache(MEMO_SIZE)
def core_of(a: Dim) -> tuple[int, Dim]:
    """`scale` and `core` with `a == scale * core + a.const`.

    A core has no constant, no common factor and a positive leading term, so all comparisons
    that bound the same quantity share one.
    """
    scale = gcd(*[factor for _, factor in a.terms])
    if a.terms[0][1] < 0:
        scale = -scale
    if scale == 1 and not a.const:
        return 1, a
    core = dim(0, tuple([(monomial, factor // scale) for monomial, factor in a.terms]))
    assert isinstance(core, Dim)
    return scale, core


def _without(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    rest = list(monomial)
    for part in divisor:
        if part not in rest:
            return None
        rest.remove(part)
    return tuple(rest)


@lru_cache(MEMO_SIZE)
def split(a: Dim, part: Atom) -> tuple[Int, Int]:
    """`cofactor` and `rest` with `a == cofactor * part + rest`, where no term of rest has it."""
    inside, outside = [], []
    for monomial, factor in terms_of(a):
        reduced = _without(monomial, (part,))
        if reduced is None:
            outside.append((monomial, factor))
        else:
            inside.append((reduced, factor))
    return from_terms(inside), from_terms(outside)


def atoms_of(a: Int) -> list[Atom]:
    """The atoms at the top level of `a`, each once."""
    return list({part: None for monomial, _ in terms_of(a) for part in monomial})


def operands(x: Dim | Cond | Atom) -> Iterable[Any]:
    """What a node is made of, one level down."""
    return atoms_of(x) if isinstance(x, Dim) else x.args


def common_atoms(*values: Int) -> Monomial:
    """The largest monomial that divides every term of all the values."""
    monomials = [monomial for value in values for monomial, _ in terms_of(value)]
    common: Monomial = ()
    for part in monomials[0] if monomials else ():
        if all(_without(monomial, (*common, part)) is not None for monomial in monomials):
            common += (part,)
    return common


def cancel(a: Int, monomial: Monomial, factor: int = 1) -> Int:
    """`a` divided by a term that divides each of its terms."""
    return from_terms((_without(m, monomial) or (), c // factor) for m, c in terms_of(a))


def long_divide(a: Int, b: Dim) -> tuple[Int, Int]:
    """`quotient` and `rest` with `a == quotient * b + rest`. Rest is 0 if b divides a."""
    lead, lead_factor = b.terms[0]
    quotient: Int = 0
    # Steps cannot affect each other if b is one term, so then they are all taken at once.
    at_once = None if len(terms_of(b)) == 1 else 1
    for _ in range(MAX_SIZE):
        steps = (
            (reduced, factor // lead_factor)
            for monomial, factor in terms_of(a)
            if factor % lead_factor == 0 and (reduced := _without(monomial, lead)) is not None
        )
        if is_constant(step := from_terms(islice(steps, at_once)), 0):
            break
        quotient, a = add(quotient, step), subtract(a, multiply(step, b))
    return quotient, a


def _primitive(a: Dim) -> tuple[int, Dim]:
    scale = content(a) * (1 if a.terms[0][1] > 0 else -1)
    reduced = cancel(a, (), scale)
    assert isinstance(reduced, Dim)
    return scale, reduced


@lru_cache(MEMO_SIZE)
def as_product(a: Dim) -> tuple[int, Dim, Dim, int] | None:
    """Finds `a == scale * left * right + const`, as where a map has been flattened."""
    for part in a.terms[0][0]:
        cofactor = split(a, part)[0]
        if isinstance(cofactor, Dim):
            left = _primitive(cofactor)[1]
            right, const = long_divide(a, left)
            if isinstance(const, int) and isinstance(right, Dim):
                scale, right = _primitive(right)
                return scale, left, right, const
    return None
