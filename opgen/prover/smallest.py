"""Makes a model the least of its formula, so that it does not depend on the solver's choices."""

from __future__ import annotations

from contextlib import suppress

from opgen.prover import terms
from opgen.prover.rewriting import Model, evaluate
from opgen.prover.solver import Solver, Undecided, propagated, variables_in
from opgen.prover.space import Role, Space
from opgen.prover.terms import Formula, Term

_CEILINGS = (4, 16, 128, 4096, 2**20, 2**40)
# Of the usual work, for each question.
_SHARE = 0.04
_MOST_UNDECIDED = 6


class _Search:
    def __init__(self, solver: Solver, formula: Formula, model: Model) -> None:
        self.solver, self.formula, self.model = solver, formula, model
        self.undecided = 0

    def allows(self, test: Formula, guess: Model | None = None) -> bool:
        """Whether some model passes the test. If so, it becomes the current one."""
        narrower = self.formula & test
        for model in (self.model, self.model | (guess or {}))[: 1 + bool(guess)]:
            with suppress(OverflowError):
                if evaluate([narrower], model)[0]:
                    self.model = model
                    return True
        if self.undecided < _MOST_UNDECIDED:
            try:
                found = self.solver.find(narrower, _SHARE)
            except Undecided:
                self.undecided += 1
            else:
                self.model = self.model | (found or {})
                return found is not None
        return False

    def prefer(self, test: Formula, guess: Model | None = None) -> bool:
        if is_kept := self.allows(test, guess):
            self.formula = propagated(self.formula & test)
        return is_kept

    def settle(self, v: Term, best: tuple[int, ...]) -> None:
        if any(self.prefer(terms.equal(v, value), {v: value}) for value in best):
            return
        if v.sort == "int" and not v.values:
            near, low, high = best[0], 0, abs(self.model[v] - best[0])
            while high - low > 1:
                reach = min((low + high) // 2, 2 * low + 2)
                if self.allows((v >= near - reach) & (v <= near + reach)):
                    high = abs(self.model[v] - near)
                else:
                    low = reach
            self.allows(terms.equal(v, near + high))
        self.prefer(terms.equal(v, self.model[v]))


def smallest(space: Space, solver: Solver, formula: Formula, model: Model) -> Model:
    """The fewest arguments and lowest ranks, then dims of 1 or more, then the least numbers."""
    search, preferences = _Search(solver, formula, model), space.preferences
    variables = sorted(variables_in(formula), key=lambda v: (preferences[v].role, v.id))
    dims = [v for v in variables if preferences[v].role is Role.DIM]
    is_filled = search.prefer(terms.all_of(dim >= 1 for dim in dims))
    sizes = [
        v for v in variables if v.sort == "int" and not v.values and preferences[v].values[0] < 99
    ]
    for v in variables:
        if preferences[v].role <= Role.CHOICE:
            search.settle(v, preferences[v].values)
    for dim in () if is_filled else dims:
        search.prefer(dim >= 1, {dim: 1})
    any(search.prefer(terms.all_of((v >= -it) & (v <= it) for v in sizes)) for it in _CEILINGS)
    for v in variables:
        if preferences[v].role > Role.CHOICE:
            search.settle(v, preferences[v].values)
    with suppress(OverflowError):
        if evaluate([formula], search.model)[0]:
            return search.model
    return model
