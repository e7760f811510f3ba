"""Writes a formula in SMT-LIB, with true products or with a linear stand-in for each.

Both forms allow at least what the formula does, so `unsat` is final and `sat` is only a proposal.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from opgen.prover import terms
from opgen.prover.atoms import KINDS, facts_of
from opgen.prover.terms import Formula, Monomial, Term

# A bound beyond this says little, and makes the solver compute with long numbers.
_LARGEST_BOUND = 2**64
_MOST_TESTED = 16
# Equal operands give equal results, even where nothing else is known of an operation.
_FUNCTIONS = ("(declare-fun times (Int Int) Int)", "(declare-fun over (Int Int) Int)")


def name_of(term: Term) -> str:
    return f"t{term.id}"


def _text(x: Formula, sort: str = "int") -> str:
    if type(x) is Term:
        return f"(to_real {name_of(x)})" if sort == "real" and x.sort == "int" else name_of(x)
    if type(x) is bool:
        return str(x).lower()
    text = f"(/ {abs(x.numerator)}.0 {x.denominator}.0)" if sort == "real" else str(abs(x))
    return f"(- {text})" if x < 0 else text


def _among(x: str, values: Iterable[int]) -> str:
    tests = []
    for _, run in groupby(enumerate(sorted(values)), lambda pair: pair[1] - pair[0]):
        first, *rest = (_text(value) for _, value in run)
        tests.append(f"(<= {first} {x} {rest[-1]})" if rest else f"(= {x} {first})")
    return f"(or {' '.join(tests)})"


def _bounded(name: str, sort: str, low: Any, high: Any) -> Iterator[str]:
    yield f"(declare-const {name} {sort.title()})"
    for sign, bound in ((">=", low), ("<=", high)):
        if abs(bound) <= _LARGEST_BOUND:
            yield f"(assert ({sign} {name} {_text(bound, sort)}))"


def _sort_of(atoms: Monomial) -> str:
    return "int" if all(atom.sort == "int" for atom in atoms) else "real"


def _product_name(atoms: Monomial) -> str:
    return "_".join(map(name_of, atoms))


def _product(atoms: Monomial, is_linear: bool, tested: dict[Term, set[int]]) -> Iterator[str]:
    """`tested` has the values that the formula compares each atom with."""
    m, sort = _product_name(atoms), _sort_of(atoms)
    if not is_linear:
        factors = " ".join(_text(atom, sort) for atom in atoms)
        yield f"(define-fun {m} () {sort.title()} (* {factors}))"
        return
    a, b = _product_name(atoms[:-1]), name_of(atoms[-1])
    yield from _bounded(m, sort, *terms.product_bounds(atoms))
    yield f"(assert (= (= {m} 0) (or (= {a} 0) (= {b} 0))))"
    yield f"(assert (and (=> (= {a} 1) (= {m} {b})) (=> (= {b} 1) (= {m} {a}))))"
    if sort == "int":
        yield f"(assert (= {m} (times {a} {b}) (times {b} {a})))"
        for atom, other in ((atoms[-1], a), (atoms[0], b))[: 1 + (len(atoms) == 2)]:
            for value in map(_text, sorted(tested.get(atom, set()) - {0, 1})[:_MOST_TESTED]):
                yield f"(assert (=> (= {name_of(atom)} {value}) (= {m} (* {value} {other}))))"
    for x in (a, f"(- {a})")[: 1 + (terms.product_bounds(atoms[:-1])[0] < 0)]:
        for y in (b, f"(- {b})")[: 1 + (atoms[-1].low < 0)]:
            size = m if (x == a) == (y == b) else f"(- {m})"
            least = f"(>= {size} (+ {x} {y} (- 1)))" if sort == "int" else f"(> {size} 0)"
            yield f"(assert (=> (and (> {x} 0) (> {y} 0)) {least}))"


def _table(term: Term) -> str:
    table, *args = term.args
    listed = [terms.values_of(arg) for arg in args]
    rows: dict[tuple[Any, ...], list[int]] = {}
    for row, value in table.entries.items():
        if all(own is None or key in own for key, own in zip(row, listed, strict=True)):
            rows.setdefault((value, *row[:-1]), []).append(row[-1])
    opened = []
    for (value, *keys), last in rows.items():
        tests = [f"(= {_text(arg)} {_text(key)})" for arg, key in zip(args, keys, strict=False)]
        opened.append(
            f"(ite (and {' '.join(tests)} {_among(_text(args[-1]), last)}) {_text(value)} "
        )
    return f"{''.join(opened)}(- 1){')' * len(opened)}"


def _definition(term: Term) -> str | None:
    """None for a term that is only declared."""
    op, args, sort = term.op, term.args, term.sort
    if op in ("and", "not"):
        return f"({op} {' '.join(map(name_of, args))})"
    if op in ("le", "eq"):
        return f"({'<=' if op == 'le' else '='} {name_of(args[0])} {_text(0, args[0].sort)})"
    if op == "in":
        return _among(name_of(args[0]), args[1])
    if op == "ite":
        return f"(ite {' '.join(_text(arg, sort) for arg in args)})"
    if op == "sum":
        items = []
        for key, factor in args:
            name = _product_name(key)
            name = name if _sort_of(key) == sort else f"(to_real {name})"
            items.append(f"(* {_text(factor, sort)} {name})" if key else _text(factor, sort))
        return f"(+ {' '.join(items)})"
    return _table(term) if op == "table" else None


class Writer:
    """Remembers the text of each term, since the questions about one rule share most of them."""

    def __init__(self) -> None:
        self._lines: dict[Term, str] = {}
        self._facts: dict[Term, Formula] = {}

    def script(self, formula: Term, is_linear: bool) -> tuple[str, bool]:
        """The text, and whether the formula has any product."""
        asserted, seen = [formula], set[Term]()
        while True:
            used = terms.reachable(asserted)
            new = [term for term in used if term.op in KINDS and term not in seen]
            if not new:
                break
            seen.update(new)
            for atom in new:
                if atom not in self._facts:
                    self._facts[atom] = facts_of(atom)
                asserted.append(self._facts[atom])
        lines, products = [*_FUNCTIONS], set[Monomial]()
        tested = {term: {*term.values} for term in used if term.values}
        for term in used:
            if term.op == "in" and len(term.args[1]) == 1:
                tested.setdefault(term.args[0], set()).update(term.args[1])
        for term in used:
            for key, _ in term.args if term.op == "sum" else ():
                for size in range(2, len(key) + 1):
                    if key[:size] not in products:
                        products.add(key[:size])
                        lines += _product(key[:size], is_linear, tested)
            if term not in self._lines:
                self._lines[term] = self._written(term)
            lines.append(self._lines[term])
            if is_linear and term.op == "div" and type(term.args[1]) is Term:
                operands = " ".join(map(_text, term.args))
                lines.append(f"(assert (= {name_of(term)} (over {operands})))")
        lines += [f"(assert {_text(test)})" for test in asserted]
        return "\n".join(lines), bool(products)

    def _written(self, term: Term) -> str:
        name = name_of(term)
        if (body := _definition(term)) is not None:
            return f"(define-fun {name} () {term.sort.title()} {body})"
        lines = [*_bounded(name, term.sort, term.low, term.high)]
        if term.values:
            lines.append(f"(assert {_among(name, term.values)})")
        return "\n".join(lines)
