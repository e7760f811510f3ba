"""Tries small numbers one by one, for the faults of rounding.

A solver is told only how far a float may round, so it cannot see that `49 * (1 / 49)` is below 1.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from opgen.prover import terms
from opgen.prover.rewriting import Model, values_in
from opgen.prover.terms import Term
from opgen.runtime.dtypes import f32


def rounded_variables(formula: Term) -> list[Term]:
    roundings = (it for it in terms.reachable([formula]) if it.op == "round")
    return [it for it in terms.reachable(roundings) if it.op == "var" and not it.values]


def tried(formula: Term, start: Model, most_terms: int) -> Model | None:
    """A model that differs from `start` only in what is rounded, if it is among the first tried."""
    used, variables = terms.reachable([formula]), rounded_variables(formula)
    for places in itertools.islice(_tuples(len(variables)), most_terms // len(used)):
        model = start | {v: _number(v, at) for v, at in zip(variables, places, strict=True)}
        with suppress(OverflowError):
            if values_in(used, model)[formula]:
                return model
    return None


def _number(variable: Term, at: int) -> Any:
    if variable.sort == "real":
        return terms.exactly(f32((at + 1) / 10))
    return min(max(variable.low, 1) + at, variable.high)


def _tuples(length: int) -> Iterator[tuple[int, ...]]:
    """Each tuple of natural numbers once, by their greatest."""
    for top in itertools.count():
        for first in range(length):
            after = [range(top + 1)] * (length - first - 1)
            yield from itertools.product(*[range(top)] * first, [top], *after)
