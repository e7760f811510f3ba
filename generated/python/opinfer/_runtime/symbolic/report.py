# Copied here by opgen, as support for the generated code. Do not edit.
"""Conditions as users see them: few, plain, and each with its origin."""

from contextlib import suppress
from typing import Any

from . import integers, logic, one_name
from . import nodes as n
from . import polynomial as poly
from .conditions import Quiet, Record
from .facts import MAX_FACTS, NO_FACTS, Facts, opposite
from .nodes import Atom, Cond, TooLarge, Truth
from .progressions import TooHard, count
from .substitution import Rewriter, leaves, substitute
from .unification import unified, warn_of_typos
from .user import latex, read_bindings, to_user

_MAX_ON_ONE_NAME = 48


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

    def subs(self, /, *args: Any, **values: Any) -> "bool | Condition":
        """True or False once all its names have values, and otherwise what is left of it."""
        known = leaves(self.formula)
        bindings = read_bindings(args, values, known)
        warn_of_typos(bindings.keys(), known, one_must_match=False)
        result = substitute(self.formula, unified(bindings, known))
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


def summarize(records: list[Record]) -> tuple[Condition, ...]:
    """Conditions that hold exactly when the records all do, the limits of int64 aside."""
    conditions = _without_implied(_tightest([r for r in records if not isinstance(r[1], Quiet)]))
    groups: dict[frozenset[Atom], list[Condition]] = {}
    for condition in conditions:
        groups.setdefault(leaves(condition.formula), []).append(condition)
    for names, group in groups.items():
        if len(names) == 1 and len(group) <= _MAX_ON_ONE_NAME:
            with suppress(TooHard, TooLarge):
                groups[names] = _on_one_name(next(iter(names)), group)
    return tuple(condition for group in groups.values() for condition in group)


def _tightest(records: list[Record]) -> list[Condition]:
    """Of the bounds on one side of one quantity, only the tightest."""
    kept: dict[object, Record] = {}
    for condition, origin in records:
        if condition.kind not in (n.GE, n.LE):
            kept[condition] = condition, origin
            continue
        core, value = condition.args
        rival = kept.get((condition.kind, core))
        if rival is None or (value > rival[0].args[1]) == (condition.kind == n.GE):
            kept[condition.kind, core] = condition, origin
    return [Condition(*record) for record in kept.values()]


def _without_implied(conditions: list[Condition]) -> list[Condition]:
    if not 1 < len(conditions) <= MAX_FACTS:
        return conditions
    kept = list(conditions)
    for index in reversed(range(len(kept))):
        condition = kept[index]
        facts = NO_FACTS.assume(*(other.formula for other in kept if other is not condition))
        with suppress(TooLarge):
            reduced = logic.simplify(_with_fixed_names(condition.formula, facts), facts)
            if reduced is True:
                del kept[index]
            elif isinstance(reduced, Cond):
                kept[index] = Condition(reduced, *condition.origins)
    return kept


def _with_fixed_names(formula: Cond, facts: Facts) -> Truth:
    spans = {leaf: facts.rough(poly.of_atom(leaf)) for leaf in leaves(formula)}
    fixed = {leaf: low for leaf, (low, high) in spans.items() if low == high}
    return Rewriter(fixed.get).truth(formula) if fixed else formula


def _implies(leaf: Atom, premises: list[Condition], formula: Cond) -> bool:
    try:
        return not one_name.values(leaf, [*(c.formula for c in premises), opposite(formula)])
    except TooHard:
        return False


def _on_one_name(leaf: Atom, group: list[Condition]) -> list[Condition]:
    runs = one_name.values(leaf, [condition.formula for condition in group])
    for condition in reversed(group):
        others = [other for other in group if other is not condition]
        if _implies(leaf, others, condition.formula):
            group = others
    if len(runs) != 1 or all(_is_plain(leaf, condition) for condition in group):
        return group
    if runs[0].step > 1 and 1 < count(runs[0]) < 4:
        # `N == 1 or N == 4` is a progression only by chance.
        return group
    described = []
    for formula in _describe(leaf, runs[0]):
        needed = group
        for condition in reversed(group):
            others = [other for other in needed if other is not condition]
            if others and _implies(leaf, others, formula):
                needed = others
        described.append(Condition(formula, *dict.fromkeys(c.origin for c in needed)))
    return described


def _is_plain(leaf: Atom, condition: Condition) -> bool:
    runs = one_name.values(leaf, [condition.formula])
    return len(runs) == 1 and any(condition.formula is plain for plain in _describe(leaf, runs[0]))


def _describe(leaf: Atom, run: range) -> list[Cond]:
    """A progression as a remainder and bounds."""
    name = poly.of_atom(leaf)
    if count(run) == 1:
        truths = [logic.comparison(n.EQ, name, run[0])]
    else:
        truths = [logic.is_zero(integers.remainder(poly.add(name, -run[0]), run.step))]
        if run[0] - run.step >= leaf.low:
            truths.append(logic.comparison(n.GE, name, run[0]))
        if run[-1] + run.step <= leaf.high:
            truths.append(logic.comparison(n.LE, name, run[-1]))
    return [truth for truth in truths if isinstance(truth, Cond)]
