"""Formulas over the variables of a call, in a normal form.

A constant is a Python `bool`, `int` or `Fraction`. A number is a sum of products of atoms, so that
two ways of writing one polynomial are the same object. Every operation is total: a quotient by 0
is 0, and the rule's failure there is recorded elsewhere.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NoReturn

# A Term or a constant.
Formula = Any
Monomial = tuple["Term", ...]

_MOST_TERMS = 400_000
_MOST_PRODUCTS = 5000
_MOST_VALUES = 130


class Unencodable(Exception):
    """Says which part of a rule no formula can state."""


class Store:
    """Holds each term once. Terms of two stores do not mix."""

    def __init__(self) -> None:
        self.terms: dict[Any, Term] = {}
        self.variables: list[Term] = []
        # Tests that have been spread over the sides of a choice.
        self.tests: dict[Any, Formula] = {}

    def variable(
        self, sort: str, low: Any = -math.inf, high: Any = math.inf, values: Iterable[int] = ()
    ) -> Formula:
        listed = frozenset(values) or None
        if listed:
            low, high = min(listed), max(listed)
        if low == high:
            return low
        term = self.term("var", (len(self.variables),), (), sort, low, high, listed)
        term.mask = 1 << len(self.variables)
        self.variables.append(term)
        return term

    def term(self, op: str, args: Any, operands: Iterable[Formula], *traits: Any) -> Term:
        if (found := self.terms.get((op, args))) is None:
            if len(self.terms) > _MOST_TERMS:
                raise Unencodable("its formulas are too large")
            found = self.terms[op, args] = Term(self, op, args, operands, *traits)
        return found


class Term:
    """`low`, `high` and `values` hold for all values of the variables, which `mask` lists."""

    __slots__ = (
        *("args", "children", "high", "id", "low", "mask"),
        *("negation", "op", "sort", "store", "values"),
    )

    def __init__(
        self,
        store: Store,
        op: str,
        args: Any,
        operands: Iterable[Formula],
        sort: str = "bool",
        low: Any = -math.inf,
        high: Any = math.inf,
        values: frozenset[int] | None = None,
    ) -> None:
        self.store, self.op, self.args, self.sort = store, op, args, sort
        self.low, self.high, self.values = low, high, values
        self.id, self.mask = len(store.terms), 0
        self.negation: Formula = None
        self.children: list[Term] = [it for it in operands if type(it) is Term]
        for child in self.children:
            self.mask |= child.mask

    def __bool__(self) -> NoReturn:
        raise TypeError("a term is neither true nor false")

    def __add__(self, other: Formula) -> Formula:
        return total((self, other))

    def __mul__(self, other: Formula) -> Formula:
        left, right = parts(self), parts(other)
        if len(left) * len(right) > _MOST_PRODUCTS:
            raise Unencodable("its products have too many terms")
        found: dict[Monomial, Any] = {}
        for a, x in left.items():
            for b, y in right.items():
                key = tuple(sorted(a + b, key=_id)) if a and b else a or b
                found[key] = found.get(key, 0) + x * y
        return polynomial(found)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Formula:
        return self * -1

    def __sub__(self, other: Formula) -> Formula:
        found = parts(self)
        for key, factor in parts(other).items():
            found[key] = found.get(key, 0) - factor
        return polynomial(found)

    def __rsub__(self, other: Formula) -> Formula:
        return -self + other

    def __le__(self, other: Formula) -> Formula:
        return at_most_zero(self - other)

    def __ge__(self, other: Formula) -> Formula:
        return at_most_zero(other - self)

    def __lt__(self, other: Formula) -> Formula:
        return not_(self >= other)

    def __gt__(self, other: Formula) -> Formula:
        return not_(self <= other)

    def __and__(self, other: Formula) -> Formula:
        return all_of((self, other))

    def __or__(self, other: Formula) -> Formula:
        return any_of((self, other))

    __rand__, __ror__ = __and__, __or__


def _id(term: Term) -> int:
    return term.id


def bounds(x: Formula) -> tuple[Any, Any]:
    return (x.low, x.high) if type(x) is Term else (x, x)


def values_of(x: Formula) -> frozenset[int] | None:
    """All that it can be, if those are few."""
    return x.values if type(x) is Term else frozenset([x]) if type(x) is int else None


def is_whole(x: Formula) -> bool:
    return bool(x.sort == "int" if type(x) is Term else x.denominator == 1)


def is_truth(x: object) -> bool:
    return x.sort == "bool" if type(x) is Term else type(x) is bool


def parts(x: Formula) -> dict[Monomial, Any]:
    """The factor of each product of atoms. That of the empty product is the constant."""
    if type(x) is not Term:
        return {(): x}
    return dict(x.args) if x.op == "sum" else {(x,): 1}


def total(items: Iterable[Formula]) -> Formula:
    found: dict[Monomial, Any] = {}
    for item in items:
        for key, factor in parts(item).items():
            found[key] = found.get(key, 0) + factor
    return polynomial(found)


def polynomial(found: dict[Monomial, Any]) -> Formula:
    args = [(key, c if c.denominator != 1 else int(c)) for key, c in found.items() if c]
    if len(args) > 1:
        args.sort(key=lambda arg: [atom.id for atom in arg[0]])
    elif not args or not args[0][0]:
        return args[0][1] if args else 0
    elif args[0][1] == 1 and len(args[0][0]) == 1:
        return args[0][0][0]
    store = args[-1][0][0].store
    if (known := store.terms.get(("sum", tuple(args)))) is not None:
        return known
    atoms = list(dict.fromkeys(atom for key, _ in args for atom in key))
    whole = all(type(c) is int for _, c in args) and all(atom.sort == "int" for atom in atoms)
    ranges = [product_bounds(key, factor) for key, factor in args]
    low, high = (_bound_of_sum([it[side] for it in ranges]) for side in (0, 1))
    values = None
    if whole and len(atoms) == 1 and atoms[0].values:
        values = frozenset(sum(c * v ** len(key) for key, c in args) for v in atoms[0].values)
    return store.term("sum", tuple(args), atoms, "int" if whole else "real", low, high, values)


def _bound_of_sum(items: list[Any]) -> Any:
    # A large integer cannot be added to an infinity.
    return next((item for item in items if type(item) is float), None) or sum(items)


def _times(a: Any, b: Any) -> Any:
    if type(a) is not float and type(b) is not float:
        return a * b
    return 0 if not a or not b else math.inf if (a > 0) == (b > 0) else -math.inf


def product_bounds(atoms: Monomial, factor: Any = 1) -> tuple[Any, Any]:
    low = high = factor
    for atom in atoms:
        corners = [_times(a, b) for a in (low, high) for b in (atom.low, atom.high)]
        low, high = min(corners), max(corners)
    return low, high


def ite(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    """`then if test else otherwise`, of two numbers or two truth values."""
    if type(test) is bool:
        return then if test else otherwise
    if then is otherwise or (type(then) is type(otherwise) is not Term and then == otherwise):
        return then
    if is_truth(then):
        if type(then) is bool:
            return test | otherwise if then else not_(test) & otherwise
        if type(otherwise) is bool:
            return not_(test) | then if otherwise else test & then
        return (test & then) | (not_(test) & otherwise)
    if test.op == "not":
        test, then, otherwise = test.args[0], otherwise, then
    (a, b), (c, d) = bounds(then), bounds(otherwise)
    first, second = values_of(then), values_of(otherwise)
    values = first | second if first and second and len(first | second) < _MOST_VALUES else None
    sort, args = (
        "int" if is_whole(then) and is_whole(otherwise) else "real",
        (test, then, otherwise),
    )
    return test.store.term("ite", args, args, sort, min(a, c), max(b, d), values)


def not_(test: Formula) -> Formula:
    if type(test) is bool:
        return not test
    if test.negation is None:
        if test.op == "in" and test.args[0].values:
            other = member(test.args[0], test.args[0].values - test.args[1])
        else:
            other = test.store.term("not", (test,), (test,))
        test.negation, other.negation = other, test
    return test.negation


def conjuncts(test: Formula) -> tuple[Term, ...]:
    return () if type(test) is bool else test.args if test.op == "and" else (test,)


def all_of(tests: Iterable[Formula]) -> Formula:
    found: dict[Term, None] = {}
    inside: dict[Term, frozenset[int]] = {}
    outside: dict[Term, frozenset[int]] = {}
    for test in tests:
        if test is False:
            return False
        for part in conjuncts(test):
            if part.op == "in":
                atom, values = part.args
                inside[atom] = inside.get(atom, values) & values
            elif part.op == "not" and part.args[0].op == "in":
                atom, values = part.args[0].args
                outside[atom] = outside.get(atom, values) | values
            else:
                found[part] = None
    merged = [member(atom, it - outside.pop(atom, frozenset())) for atom, it in inside.items()]
    for test in merged + [not_(member(atom, values)) for atom, values in outside.items()]:
        if test is False:
            return False
        found[test] = None
    if any(part.negation in found for part in found):
        return False
    if len(found) < 2:
        return next(iter(found), True)
    args = tuple(sorted(found, key=_id))
    return args[0].store.term("and", args, args)


def any_of(tests: Iterable[Formula]) -> Formula:
    return not_(all_of(map(not_, tests)))


def implies(premise: Formula, conclusion: Formula) -> Formula:
    return not_(premise) | conclusion


def member(x: Formula, values: Iterable[int]) -> Formula:
    """Whether an integer is one of these."""
    if type(x) is not Term:
        return x in values
    kept = frozenset(v for v in values if x.low <= v <= x.high and v in (x.values or (v,)))
    if not kept or kept == x.values:
        return bool(kept)
    if x.op == "sum":
        if not x.values or len(x.children) > 1:
            return any_of(is_zero(x - value) for value in sorted(kept))
        atom = x.children[0]
        own = (v for v in atom.values or () if sum(c * v ** len(k) for k, c in x.args) in kept)
        return member(atom, own)
    if x.op != "ite" or not x.values:
        return x.store.term("in", (x, kept), (x,))
    if (x, kept) not in x.store.tests:
        test, then, otherwise = x.args
        x.store.tests[x, kept] = ite(test, member(then, kept), member(otherwise, kept))
    return x.store.tests[x, kept]


def _reduced(x: Term) -> tuple[dict[Monomial, int], int, int]:
    """An integer as `divisor * (sum of the parts) + constant`, with a positive last factor."""
    found = parts(x)
    constant = found.pop((), 0)
    divisor = math.gcd(*found.values()) * (1 if next(reversed(found.values())) > 0 else -1)
    return {key: factor // divisor for key, factor in found.items()}, divisor, constant


def at_most_zero(x: Formula) -> Formula:
    low, high = bounds(x)
    if high <= 0 or low > 0:
        return bool(high <= 0)
    if x.values:
        return member(x, [value for value in x.values if value <= 0])
    if x.sort == "real":
        return x.store.term("le", (x,), (x,))
    found, divisor, constant = _reduced(x)
    limit = -constant // divisor if divisor > 0 else -(constant // divisor) - 1
    x = polynomial({**found, (): -limit})
    test = x.store.term("le", (x,), (x,))
    return test if divisor > 0 else not_(test)


def is_zero(x: Formula) -> Formula:
    low, high = bounds(x)
    if low > 0 or high < 0 or low == high:
        return bool(low == high == 0)
    if x.values or (x.op != "sum" and x.sort == "int"):
        return member(x, [0])
    found = parts(x)
    if x.op == "sum":
        for atom in next(iter(found)):
            if all(atom in key for key in found):
                rest = {without(key, (atom,)): factor for key, factor in found.items()}
                return is_zero(atom) | is_zero(polynomial(rest))
    if x.sort == "int":
        found, divisor, constant = _reduced(x)
        if constant % divisor:
            return False
        if len(found) == 1 and len(key := next(iter(found))) == 1:
            return member(key[0], [-constant // divisor])
        x = polynomial({**found, (): constant // divisor})
    elif next(reversed(found.values())) < 0:
        x = -x
    return x.store.term("eq", (x,), (x,))


def equal(a: Formula, b: Formula) -> Formula:
    if a is b:
        return True
    return ite(a, b, not_(b)) if is_truth(a) else is_zero(a - b)


def without(atoms: Monomial, removed: Monomial) -> Monomial:
    """Raises ValueError unless `removed` divides `atoms`."""
    rest = list(atoms)
    for atom in removed:
        rest.remove(atom)
    return tuple(rest)


def exactly(number: float) -> int | Fraction:
    return int(number) if number == int(number) else Fraction(number)


def reachable(formulas: Iterable[Formula]) -> list[Term]:
    """The terms in the formulas, each after its operands."""
    found = dict.fromkeys(it for it in formulas if type(it) is Term)
    pending = list(found)
    while pending:
        for child in pending.pop().children:
            if child not in found:
                found[child] = None
                pending.append(child)
    return sorted(found, key=_id)
