# Copied here by opgen, as support for the generated code. Do not edit.
"""Conditions as users see them: few, plain, and each with its origin."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from ...errors import ShapeError
from ...folding import LONG
from ..algebra import logic
from ..algebra.ledger import NO_CONDITIONS, Conditions, Link, Quiet, Record, from_records
from ..algebra.substitution import binder, domain, substitute
from ..facts import NO_FACTS
from ..solving import one_name
from ..solving.identities import safe_from_rounding
from ..solving.progressions import TooHard, nearest
from ..solving.shortening import summarize
from ..terms.names import all_leaves, leaves, names, quoted
from ..terms.nodes import LE, Atom, Cond, Dim, Int, TooLarge, key_of
from ..terms.polynomial import of_atom
from .user import latex, read_subs, to_user

_MOST_ADVISED = 4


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

    def restated(self, formula: Cond) -> Condition:
        """The same condition, with the formula that it has once each name has one range."""
        twin = copy(self)
        twin.formula = formula
        return twin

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


class Worded(Condition):
    """Prints as it was asked or is best said, such as `max(M, N) == 5`, and not as its formula."""

    __slots__ = ("_text",)

    def __init__(self, formula: Cond, text: str, *origins: str) -> None:
        super().__init__(formula, *origins)
        self._text = text

    def __repr__(self) -> str:
        return self._text

    def _repr_latex_(self) -> Any:
        return None if len(repr(self.formula)) > LONG else super()._repr_latex_()


def _readable(formula: Cond, origins: tuple[str, ...]) -> Condition:
    limit = safe_from_rounding(formula) if formula.size > 10 else None
    if limit is None:
        return Condition(formula, *origins)
    listed = ", ".join(map(quoted, sorted(names(formula))))
    return Worded(formula, f"no float32 rounding error (sure for {listed} <= {limit})", *origins)


def public_conditions(conditions: Conditions) -> tuple[Condition, ...]:
    """The conditions in their plainest form, without those that the others imply."""
    if conditions.summary is None:
        summed = summarize(conditions.records())
        conditions.summary = tuple(_readable(formula, origins) for formula, origins in summed)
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
    public = public_conditions(conditions)
    failed = (c for c in public if binder(bindings).truth(c.formula) is False)
    condition = next(failed, Condition(*record))
    origin = condition.origin
    bound = sorted(names(condition.formula) & bindings.keys())
    values = ", ".join(f"{quoted(name)} = {bindings[name]}" for name in bound)
    failure = f"{origin} needs {condition}, which fails for {values or 'these values'}"
    return ShapeError("; ".join([failure, *nearest_sizes(conditions, bindings)]))


def nearest_sizes(conditions: Conditions, bindings: Mapping[str, Int]) -> list[str]:
    """For each name whose number breaks a condition, the numbers next to it that break none."""
    formulas = [c for c, origin in conditions.records() if not isinstance(origin, Quiet)]
    blamed: dict[Atom, None] = {}
    for formula in formulas:
        with suppress(TooLarge, ShapeError):
            if binder(bindings).truth(formula) is False:
                blamed |= dict.fromkeys(sorted(leaves(formula), key=key_of))
    advice = []
    for leaf in list(blamed)[:_MOST_ADVISED]:
        name = leaf.args[0]
        value, others = bindings.get(name), binder({k: v for k, v in bindings.items() if k != name})
        with suppress(TooHard, TooLarge, ShapeError):
            truths = [others.truth(formula) for formula in formulas if leaf in leaves(formula)]
            if not isinstance(value, int) or any(truth is False for truth in truths):
                continue
            parts = (part for truth in truths if isinstance(truth, Cond) for part in truth.parts)
            found = _next_to(leaf, value, [part for part in parts if leaves(part) == {leaf}])
            if found:
                sizes = f"are {found[0]} and {found[1]}" if found[1:] else f"is {found[0]}"
                advice.append(f"the nearest valid {quoted(name)} {sizes}")
    return advice


def _next_to(leaf: Atom, value: int, conditions: list[Cond]) -> list[int]:
    # The whole set may be too hard where the part around the value is not.
    close = logic.comparison(LE, of_atom(leaf), 2 * abs(value) + 2**12)
    bounded = [*conditions, close] if isinstance(close, Cond) else conditions
    below, above = nearest(one_name.values(leaf, bounded), value)
    if above is None:
        with suppress(TooHard):
            above = nearest(one_name.values(leaf, conditions), value)[1]
    return [size for size in (below, above) if size is not None]
