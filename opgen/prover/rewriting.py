"""Terms under what is known to hold, and their values at given values of the variables."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from opgen.prover import terms
from opgen.prover.atoms import KINDS
from opgen.prover.terms import Formula, Term

# A value for each of some variables.
Model = dict[Term, Any]

_MOST_REWRITES = 600_000


def rebuilt(term: Term, change: Callable[[Formula], Formula]) -> Formula:
    """The term with `change` applied to its operands."""
    if term.op == "ite" and type(test := change(term.args[0])) is bool:
        return change(term.args[1 if test else 2])
    new = {child: change(child) for child in term.children}
    if all(old is it for old, it in new.items()):
        return term
    if term.op == "sum":
        return terms.total(math.prod(map(new.__getitem__, key), start=c) for key, c in term.args)
    args = [new[arg] if type(arg) is Term else arg for arg in term.args]
    if term.op == "and":
        return terms.all_of(args)
    return (_MAKERS.get(term.op) or KINDS[term.op].make)(*args)


_MAKERS: dict[str, Callable[..., Formula]] = {
    "ite": terms.ite,
    "not": terms.not_,
    "in": terms.member,
    "le": terms.at_most_zero,
    "eq": terms.is_zero,
}


class Context:
    """Calling it simplifies a formula, which keeps its value wherever the context holds."""

    def __init__(self, known: Mapping[Term, Formula] | None = None) -> None:
        self._known = dict(known or {})
        self._among: dict[Term, frozenset[int]] = {}
        self._outside: dict[Term, frozenset[int]] = {}
        self._ranges: dict[Term, tuple[Any, Any]] = {}
        self._mask = 0
        for term in self._known:
            self._mask |= term.mask
        self._simplified: dict[Term, Formula] = {}
        self._narrower: dict[Term, Context] = {}
        # How many terms it has rewritten, together with the contexts that it has been narrowed to.
        self._rewrites = itertools.count()

    def assuming(self, test: Formula) -> Context:
        if type(test) is bool:
            return self
        if test not in self._narrower:
            inner = self._narrower[test] = Context()
            inner._known, inner._among = dict(self._known), dict(self._among)
            inner._outside, inner._ranges = dict(self._outside), dict(self._ranges)
            inner._mask, inner._rewrites = self._mask | test.mask, self._rewrites
            for part in terms.conjuncts(test):
                inner._learn(part)
        return self._narrower[test]

    def _learn(self, test: Term) -> None:
        if bound := _upper_bound(test.args[0] if test.op == "not" else test):
            atom, limit = bound
            low, high = self._ranges.get(atom, (atom.low, atom.high))
            is_above = test.op == "not"
            self._ranges[atom] = (
                (max(low, limit + 1), high) if is_above else (low, min(high, limit))
            )
        if test.op == "in":
            atom, values = test.args
            values = self._among[atom] = self._among.get(atom, values) & values
            if values:
                self._ranges[atom] = min(values), max(values)
            if len(values) == 1:
                self._known[atom] = min(values)
        elif test.op == "not":
            self._known[test.args[0]] = False
            if test.args[0].op == "in":
                atom, values = test.args[0].args
                self._outside[atom] = self._outside.get(atom, values) | values
        else:
            self._known[test] = True

    def options(self, variable: Term, most: int) -> list[Term]:
        """A test for each value that an integer may still have, unless those are too many."""
        low, high = self._ranges.get(variable, (variable.low, variable.high))
        if variable.sort != "int" or (len(variable.values or ()) or high - low + 1) > most:
            return []
        values = sorted(variable.values or range(low, high + 1))
        tests = (terms.member(variable, [value]) for value in values)
        return [test for test in tests if self(test) is not False]

    def __call__(self, term: Formula) -> Formula:
        if type(term) is not Term or not term.mask & self._mask:
            return term
        found = self._simplified.get(term)
        if found is None:
            if next(self._rewrites) > _MOST_REWRITES:
                raise terms.Unencodable("its formulas take too many steps")
            found = self._simplified[term] = self._simplify(term)
        return found

    def _simplify(self, term: Term) -> Formula:
        if term in self._known:
            return self._known[term]
        if term.op == "in" and (among := self._among.get(term.args[0])) is not None:
            if among <= term.args[1] or among.isdisjoint(term.args[1]):
                return among <= term.args[1]
        if (bound := _upper_bound(term)) and bound[0] in self._ranges:
            (atom, limit), (low, high) = bound, self._ranges[bound[0]]
            while low <= limit and low in self._outside.get(atom, ()):
                low += 1
            if not low <= limit < high:
                return bool(high <= limit)
        elif term.op == "in":
            atom, values = term.args
            low, high = self._ranges.get(atom, (atom.low, atom.high))
            if not any(low <= it <= high for it in values - self._outside.get(atom, frozenset())):
                return False
        new = rebuilt(term, self)
        return self._known.get(new, new) if type(new) is Term else new


def _upper_bound(test: Term) -> tuple[Term, int] | None:
    """The variable and the number of a test such as `n <= 3`."""
    if test.op != "le":
        return None
    found = terms.parts(test.args[0])
    limit = -found.pop((), 0)
    (key, factor), *others = found.items()
    is_plain = not others and factor == 1 and len(key) == 1 and key[0].op == "var"
    return (key[0], limit) if is_plain and test.args[0].sort == "int" else None


def evaluate(formulas: Iterable[Formula], model: Mapping[Term, Any]) -> list[Any]:
    """`model` has a value for each variable in the formulas."""
    formulas = list(formulas)
    found = values_in(terms.reachable(formulas), model)
    return [found[it] if type(it) is Term else it for it in formulas]


def values_in(used: Iterable[Term], model: Mapping[Term, Any]) -> dict[Term, Any]:
    """The value of each term, which comes after its operands."""
    found: dict[Term, Any] = {}

    def value(x: Any) -> Any:
        return found[x] if type(x) is Term else x

    for term in used:
        op, args = term.op, term.args
        if op == "var":
            result = model[term]
        elif op == "sum":
            result = sum(math.prod([found[atom] for atom in key], start=c) for key, c in args)
        elif op == "and":
            result = all(found[arg] for arg in args)
        elif op == "not":
            result = not found[args[0]]
        elif op == "in":
            result = found[args[0]] in args[1]
        elif op == "ite":
            result = value(args[1 if found[args[0]] else 2])
        elif op in ("le", "eq"):
            result = found[args[0]] <= 0 if op == "le" else found[args[0]] == 0
        else:
            result = KINDS[op].compute(*map(value, args))
        found[term] = result
    return found
