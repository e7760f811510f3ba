"""Finds the choices in a model's formulas that its later nodes rule out.

A Reshape copies a dim where its target is 0, so a dim that may be 0 becomes a choice, and choices
multiply. Mostly some later node refuses the inputs that are so small. A second walk that knows
this from the start gives plain formulas.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..algebra import logic
from ..algebra.ledger import Record
from ..algebra.substitution import Rewriter
from ..facts import NO_FACTS, opposite
from ..terms import nodes
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Dim, TooLarge
from ..terms.polynomial import of_atom, operands

_MOST_TESTS = 16
_MOST_RECORDS = 96


def implied_bounds(dims: Iterable[Any], records: list[Record]) -> list[Record]:
    """Conditions on single names that follow from the records and settle choices in the dims."""
    found: list[Record] = []
    facts = NO_FACTS
    for test in _tests(dims)[:_MOST_TESTS] if records else ():
        for side in (test, opposite(test)):
            if facts.decide(test) is None and (origin := _refuter(side, records[:_MOST_RECORDS])):
                found.append((opposite(side), origin))
                facts = facts.assume(opposite(side))
    return found


def _tests(dims: Iterable[Any]) -> list[Cond]:
    """The comparisons of single names that choices turn on, and those that make a factor 0."""
    tests: dict[Any, None] = {}
    pending: list[tuple[Any, bool]] = [
        (dim, False) for dim in dims if type(dim) is Dim and dim.depth
    ]
    seen = set(pending)
    for part, deciding in pending:
        if deciding and len(leaves(part)) == 1:
            if type(part) is Cond and part.kind < nodes.AND:
                tests[part] = None
            elif type(part) is Atom and part.low == 0:
                tests[logic.is_zero(of_atom(part))] = None
        if type(part) is Atom and part.kind == nodes.NAME:
            continue
        for inner in operands(part):
            entry = (inner, deciding or type(inner) is Cond)
            if type(inner) is not int and entry not in seen:
                seen.add(entry)
                pending.append(entry)
    return [test for test in tests if type(test) is Cond]


def _refuter(assumed: Cond, records: list[Record]) -> str | None:
    """The origin of the record at which the assumption is seen to be impossible."""
    facts = NO_FACTS.assume(assumed)

    def constant(part: Atom) -> int | None:
        low, high = facts.rough(of_atom(part))
        return low if low == high else None

    for condition, origin in records:
        with suppress(TooLarge):
            truth = Rewriter(constant, facts).truth(condition)
            if truth is False:
                return origin
            if type(truth) is Cond:
                facts = facts.assume(truth)
    return None
