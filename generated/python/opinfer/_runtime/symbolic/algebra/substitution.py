# Copied here by opgen, as support for the generated code. Do not edit.
"""Puts values or other formulas in the place of a formula's names or atoms."""

from collections.abc import Callable, Mapping, Set
from functools import lru_cache
from typing import Any

from ...errors import ShapeError
from ...limits import INT64_MAX, INT64_MIN
from ...unknown import UNKNOWN
from ..facts import NO_FACTS, Facts
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves, quoted, unifier
from ..terms.nodes import Atom, Cond, Dim, Int, Real, TooLarge, Truth
from . import integers, logic, reals


@lru_cache(n.MEMO_SIZE)
def domain(leaf: Atom, value: Int) -> Truth:
    """Whether a name may stand for this value. A formula is taken to fit int64."""
    parity = leaf.args[1]
    tests = [logic.comparison(n.GE, value, leaf.low)]
    if isinstance(value, int) or leaf.high < INT64_MAX:
        tests.append(logic.comparison(n.LE, value, leaf.high))
    if parity is not None:
        tests.append(logic.comparison(n.EQ, integers.remainder(value, 2), parity))
    return logic.all_of(tests)


def _out_of_range(leaf: Atom, value: Int) -> ShapeError:
    name, parity, _ = leaf.args
    kind = {None: "an integer", 0: "an even integer", 1: "an odd integer"}[parity]
    high = "2**63 - 1" if leaf.high == INT64_MAX else leaf.high
    low = "-2**63" if leaf.low == INT64_MIN else leaf.low
    return ShapeError(f"{quoted(name)} cannot be {value}: it is {kind} from {low} to {high}")


class Rewriter:
    """Rebuilds formulas from the leaves up, with some atoms replaced and the facts applied.

    Division by zero raises in a number, but gives 0 inside a condition, whose other parts (or
    other conditions) are there to rule that case out.
    """

    def __init__(self, replace: Callable[[Atom], Int | None], facts: Facts = NO_FACTS) -> None:
        self._replace, self._facts = replace, facts
        self._done: dict[tuple[Atom, bool], Int] = {}

    def integer(self, a: Int, strict: bool = True) -> Int:
        if isinstance(a, int):
            return a
        terms: list[tuple[n.Monomial, int]] = [((), a.const)]
        for monomial, factor in a.terms:
            product: Int = factor
            for part in monomial:
                value = self._done.get((part, strict))
                if value is None:
                    value = self._done[part, strict] = self._atom(part, strict)
                product = poly.multiply(product, value)
            terms += poly.terms_of(product)
        return integers.settle(poly.from_terms(terms))

    def truth(self, condition: Cond) -> Truth:
        kind, args = condition.kind, condition.args
        if kind == n.AND:
            return logic.all_of(map(self.truth, args))
        if kind == n.OR:
            return logic.any_of(map(self.truth, args))
        compared = logic.comparison(kind, self.integer(args[0], strict=False), args[1])
        return logic.simplify(compared, self._facts)

    def _atom(self, part: Atom, strict: bool) -> Int:
        replacement = self._replace(part)
        if replacement is not None:
            return replacement
        if part.kind == n.NAME:
            return poly.of_atom(part)
        if part.kind == n.SELECT:
            return self._select(part, strict)
        args = [self.integer(arg, strict) for arg in part.args]
        if part.kind in (n.MIN, n.MAX):
            return integers.extremum(part.kind, args, self._facts)
        if part.kind == n.SINGLE:
            low, high = self._facts.span(args[0])
            if max(high, -low) > 2**24:
                return integers.single(args[0], part.args[1])
        if poly.is_constant(args[1], 0) and not strict:
            return 0
        if not strict and part.partial and isinstance(args[1], Dim):
            # Cancelling would give the quotient another value where the divisor is 0.
            zero = logic.simplify(logic.is_zero(args[1]), self._facts)
            quotient = integers.floor_divide(*args)
            kept = poly.as_atom(quotient)
            if isinstance(zero, Cond) and (kept is None or kept.args[-1] is not args[1]):
                return integers.choose(zero, 0, quotient)
        return integers.floor_divide(*args)

    def _select(self, part: Atom, strict: bool) -> Int:
        condition = self.truth(part.args[0])
        if isinstance(condition, bool):
            return self.integer(part.args[1 if condition else 2], strict)
        yes, no = (self.integer(arg, strict=False) for arg in part.args[1:])
        return integers.choose(condition, yes, no, self._facts)


def binder(bindings: Mapping[str, Int]) -> Rewriter:
    """A rewriter that binds names, and refuses a value that a name cannot have."""

    def replace(part: Atom) -> Int | None:
        value = bindings.get(part.args[0]) if part.kind == n.NAME else None
        if value is not None and domain(part, value) is False:
            raise _out_of_range(part, value)
        return value

    return Rewriter(replace)


def substitute(x: Any, bindings: Mapping[str, Int]) -> Any:
    """A scalar with names bound. A select evaluates only the branch that is chosen."""
    rewriter = binder(bindings)
    try:
        if isinstance(x, Dim):
            return rewriter.integer(x)
        if isinstance(x, Cond):
            return rewriter.truth(x)
        if isinstance(x, Real):
            top, bottom = rewriter.integer(x.top), rewriter.integer(x.bottom)
            return reals.from_ratio(top, bottom, x.rounded)
    except TooLarge:
        return UNKNOWN
    return x


def unified(bindings: Mapping[str, Int], known: Set[Atom] = frozenset()) -> dict[str, Int]:
    """`bindings`, completed so that they leave no two atoms of one name in a formula of `known`."""
    found = {leaf for value in bindings.values() for leaf in leaves(value)}
    same = found and unifier(found | {leaf for leaf in known if leaf.args[0] not in bindings})
    if not same:
        return dict(bindings)
    return same | {name: substitute(value, same) for name, value in bindings.items()}
