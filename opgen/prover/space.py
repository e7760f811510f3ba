"""The variables of a call, and which values of them make the plainest example."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

from opgen.prover import terms
from opgen.prover.bounds import Bounds
from opgen.prover.rewriting import Context, Model, evaluate
from opgen.prover.terms import Formula, Store, Term
from opgen.prover.values import Words
from opgen.runtime.limits import INT64_MAX


class Role(IntEnum):
    """An example is made plain in this order."""

    STRUCTURE = 0
    CHOICE = 1
    DIM = 2
    NUMBER = 3


class Preference(NamedTuple):
    role: Role
    # The best first. Of a number, any other value is better the nearer it is to the first.
    values: tuple[Any, ...]


class Space:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        self.store = Store()
        self.words = Words()
        self.context = Context()
        self.preferences: dict[Term, Preference] = {}
        # What must hold of a variable besides its own range.
        self.constraints: dict[Term, Formula] = {}
        self._data_dims: list[Formula] = []

    def choice(self, values: Iterable[int], role: Role = Role.STRUCTURE) -> Formula:
        """A variable that is one of these, of which the best come first."""
        listed = tuple(dict.fromkeys(values))
        return self._preferring(self.store.variable("int", values=listed), role, listed)

    def flag(self) -> Formula:
        return terms.equal(self.choice((0, 1)), 1)

    def integer(self, low: int, high: int, best: int = 1, role: Role = Role.NUMBER) -> Formula:
        return self._preferring(self.store.variable("int", low, high), role, (best,))

    def dim(self) -> Formula:
        return self.integer(0, INT64_MAX, role=Role.DIM)

    def real(self, best: float = 1) -> Formula:
        values = tuple(map(terms.exactly, (best, 1, 2, 0.5, 0, -1, 1.5, 0.25, 3, -0.5, 4)))
        return self._preferring(self.store.variable("real"), Role.NUMBER, values)

    def _preferring(self, variable: Formula, role: Role, values: tuple[Any, ...]) -> Formula:
        if type(variable) is Term:
            self.preferences[variable] = Preference(role, values)
        return variable

    def data_dim(self, index: int) -> Formula:
        """What the data makes of a rule's `unknown()` number `index`."""
        while len(self._data_dims) <= index:
            self._data_dims.append(self.dim())
        return self._data_dims[index]

    @property
    def data_mask(self) -> int:
        return sum(dim.mask for dim in self._data_dims)

    def closed(self, formula: Formula) -> Formula:
        """The formula with the constraints of its variables."""
        if type(formula) is bool:
            return formula
        own = [test for v, test in self.constraints.items() if v.mask & formula.mask]
        return terms.all_of([formula, *own])

    def completed(self, model: Model) -> Model:
        return {v: model.get(v, it.values[0]) for v, it in self.preferences.items()}


def value_at(x: Formula, model: Model) -> Any:
    return evaluate([x], model)[0]
