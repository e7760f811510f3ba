# Copied here by opgen, as support for the generated code. Do not edit.
"""Conditions as users see them: few, plain, and each with its origin."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...errors import ShapeError
from ..algebra.ledger import NO_CONDITIONS, Conditions, Link, Record, from_records
from ..algebra.substitution import binder, domain, substitute
from ..facts import NO_FACTS
from ..solving.shortening import summarize
from ..terms.names import all_leaves, leaves, names, quoted
from ..terms.nodes import Cond, Dim, Int, TooLarge, key_of
from .user import latex, read_subs, to_user


class Condition:
    """Something that the names must satisfy.

    `origin` is the op or node that needs it. Where it sums up what several of them need,
    `origins` lists them all.
    """

    __slots__ = ("formula", "origin", "origins")

    def __init__(self, formula: Cond, *origins: str) -> None:
        self.formula, self.origin, self.origins = formula, origins[0], origins

    def __repr__(self) -> str:
        return repr(self.formula)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Condition) and other.formula is self.formula

    def __hash__(self) -> int:
        return hash(self.formula)

    def __bool__(self) -> bool:
        raise TypeError(f"{self} is neither true nor false until its names have values")

    def subs(self, /, *args: Any, **values: Any) -> bool | Condition:
        """True or False once all its names have values, and otherwise what is left of it."""
        if len(args) > 2:
            raise TypeError("subs takes a mapping, or a name and a value, or keywords")
        given = dict([args]) if len(args) == 2 else dict(*args)
        for key in given:
            if not isinstance(getattr(key, "name", key), str):
                raise ShapeError(f"{key!r} is not a name, so it cannot be given a value")
        bindings = read_subs(given | values, leaves(self.formula), one_must_match=False)
        result = substitute(self.formula, bindings)
        if isinstance(result, bool):
            return result
        return Condition(result, *self.origins) if isinstance(result, Cond) else self

    @property
    def expr(self) -> Any:
        """The condition as a sympy boolean."""
        return to_user(self.formula)

    @property
    def free_symbols(self) -> Any:
        return self.expr.free_symbols

    def _sympy_(self) -> Any:
        return self.expr

    def _repr_latex_(self) -> str:
        return f"${latex(self.formula)}$"


def public_conditions(conditions: Conditions) -> tuple[Condition, ...]:
    """The conditions in their plainest form, without those that the others imply."""
    if conditions.summary is None:
        summed = summarize(conditions.records())
        conditions.summary = tuple(Condition(formula, *origins) for formula, origins in summed)
    return conditions.summary


def substitute_conditions(
    conditions: Conditions, bindings: Mapping[str, Int], scalars: tuple[Any, ...] = ()
) -> Conditions:
    """What is left to hold once names are bound. Raises ShapeError if a condition fails.

    A formula put in a name's place must keep to the name's range. That becomes a condition, for
    the names in the conditions and for those in `scalars`.
    """
    # A model's tensors share one set of conditions, and are bound one after another.
    key = [(name, key_of(value)) for name, value in bindings.items()]
    last = conditions.last_bound
    if last is None or last[0] != key:
        last = conditions.last_bound = key, _bound(conditions, bindings)
    if not any(isinstance(value, Dim) for value in bindings.values()):
        return last[1]
    ranges: list[Record] = []
    for leaf in sorted(conditions.link.leaves | all_leaves(scalars), key=key_of):
        name = leaf.args[0]
        fits = domain(leaf, bindings[name]) if name in bindings else True
        if isinstance(fits, Cond):
            ranges.append((fits, f"{quoted(name)} = {bindings[name]}"))
    return last[1].union(from_records(ranges))


def _bound(conditions: Conditions, bindings: Mapping[str, Int]) -> Conditions:
    rewriter = binder(bindings)
    kept: list[Record] = []
    facts = NO_FACTS
    for condition, origin in conditions.records():
        try:
            truth = rewriter.truth(condition)
        except TooLarge:
            continue
        verdict = facts.decide(truth) if isinstance(truth, Cond) else truth
        if verdict is False:
            raise _failure(conditions, (condition, origin), bindings)
        if verdict is None and isinstance(truth, Cond):
            kept += [(part, origin) for part in truth.parts]
            facts = facts.assume(truth)
    return Conditions(Link(tuple(kept), ()), facts) if kept else NO_CONDITIONS


def _failure(conditions: Conditions, record: Record, bindings: Mapping[str, Int]) -> ShapeError:
    # The user has seen the conditions in their public form, so one of those is named.
    public = [(c.formula, c.origin) for c in public_conditions(conditions)]
    failed = (pair for pair in public if binder(bindings).truth(pair[0]) is False)
    condition, origin = next(failed, record)
    bound = sorted(names(condition) & bindings.keys())
    values = ", ".join(f"{quoted(name)} = {bindings[name]}" for name in bound)
    return ShapeError(f"{origin} needs {condition}, which fails for {values or 'these values'}")
