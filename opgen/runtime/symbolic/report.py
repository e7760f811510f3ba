"""Conditions as users see them: few, plain, and each with its origin."""

from typing import Any

from .conditions import Record
from .facts import NO_FACTS
from .nodes import Cond
from .substitution import substitute
from .user import latex, read_bindings, to_user


class Condition:
    """Something that the names must satisfy. `origin` is the op or node that needs it."""

    __slots__ = ("formula", "origin")

    def __init__(self, formula: Cond, origin: str) -> None:
        self.formula, self.origin = formula, origin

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
        result = substitute(self.formula, read_bindings(*args, **values))
        if isinstance(result, bool):
            return result
        return Condition(result, self.origin) if isinstance(result, Cond) else self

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
    kept = list(records)
    for record in reversed(records):
        others = [other for other in kept if other is not record]
        if NO_FACTS.assume(*(c for c, _ in others)).decide(record[0]):
            kept = others
    return tuple(Condition(*record) for record in kept)
