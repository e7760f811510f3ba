"""Finds exactly the values that one name takes over all solutions of coupled conditions.

The other names are removed one at a time. Where no step applies, or the budget runs out, the
search raises TooHard rather than give a superset.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from ..algebra import logic
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import LE, Atom, Cond, TooLarge, Truth
from . import one_name, progressions
from .identities import rounded_in
from .progressions import MAX_PROGRESSIONS, TooHard, total
from .splitting import FEW_CASES, Case, System, names_in, replaced

BUDGET = 20_000
_MAX_NESTING = 60


def components(conditions: Iterable[Cond]) -> list[list[Cond]]:
    """The conditions in groups that share no name."""
    given = list(conditions)
    holders: dict[Atom, list[int]] = {}
    for at, condition in enumerate(given):
        for leaf in leaves(condition):
            holders.setdefault(leaf, []).append(at)
    groups, seen = [], set()
    for first in range(len(given)):
        if first not in seen:
            seen.add(first)
            members = [first]
            for at in members:
                for leaf in leaves(given[at]):
                    new = [other for other in holders.pop(leaf, ()) if other not in seen]
                    seen.update(new)
                    members += new
            groups.append([given[at] for at in sorted(members)])
    return groups


def flattened(case: Iterable[Truth]) -> list[Cond] | None:
    """The undecided parts of a conjunction, with bounds merged. None if they plainly fail."""
    conditions: dict[Cond, None] = {}
    for truth in case:
        if isinstance(truth, Cond):
            conditions.update(dict.fromkeys(truth.parts))
        elif not truth:
            return None
    return logic.merge_bounds(list(conditions))


class Search:
    """One budget of work."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._nesting = 0

    def possible(self, case: Iterable[Truth]) -> bool:
        """Whether the conditions have a solution."""
        conditions = flattened(case)
        if conditions is None:
            return False
        unclear = False
        for group in components(conditions):
            try:
                if not self.values(names_in(group)[0], group, any_one=True):
                    return False
            except TooHard:
                unclear = True
        if unclear:
            raise TooHard
        return True

    def values(self, keep: Atom, case: Iterable[Truth], any_one: bool = False) -> list[range]:
        """The values of `keep` in solutions. With `any_one`, some of them if there are any."""
        conditions = flattened(case)
        self._budget -= 1 + sum(condition.size for condition in conditions or ()) // 16
        if self._budget < 0 or self._nesting > _MAX_NESTING:
            raise TooHard
        self._nesting += 1
        try:
            return self._values(keep, conditions, any_one)
        except TooLarge:
            raise TooHard from None
        finally:
            self._nesting -= 1

    def _values(self, keep: Atom, given: list[Cond] | None, any_one: bool) -> list[range]:
        if given is None:
            return []
        groups = components(given)
        conditions = next((group for group in groups if keep in names_in(group)), [])
        if not self.possible(c for group in groups if group is not conditions for c in group):
            return []
        if len(names_in(conditions)) < 2:
            if any_one and any(map(rounded_in, conditions)):
                # Rounding makes the whole set hard, and its beginning is enough.
                small = flattened([*conditions, logic.comparison(LE, poly.of_atom(keep), 2**12)])
                with suppress(TooHard):
                    if small is not None and (runs := one_name.values(keep, small)):
                        return runs
            is_whole_question = self._nesting == 1 and self._budget > one_name.QUICK_BUDGET
            budget = MAX_PROGRESSIONS if is_whole_question else one_name.QUICK_BUDGET
            try:
                runs = one_name.values(keep, conditions, budget)
            except TooHard:
                self._budget -= one_name.QUICK_BUDGET // 2
                raise
            self._budget -= len(runs) // 4
            return runs
        self._budget -= 4 * len(names_in(conditions))
        if self._budget < 0:
            raise TooHard
        system = System(keep, conditions)
        if not all(system.domains.values()):
            return []
        domain = system.domains[keep]
        found: list[range] = []
        for complete, cases in system.splits(outermost=self._nesting == 1):
            try:
                found = self._add_cases(keep, cases, found, 1 if any_one else total(domain))
            except (TooHard, TooLarge):
                if self._budget < 0:
                    raise
                continue
            missing = total(domain) - total(found)
            if complete or not missing or (found and any_one):
                return found
            if found and missing <= FEW_CASES:
                left = chain(*progressions.difference(domain, found))
                valid = (x for x in left if self.possible(replaced(conditions, keep, x)))
                return progressions.joined([*found, *(range(x, x + 1) for x in valid)])
        raise TooHard

    def _add_cases(
        self, keep: Atom, cases: Iterable[Case], found: list[range], enough: int
    ) -> list[range]:
        pending: list[range] = []
        for case in cases:
            pending += self.values(keep, case, any_one=enough == 1)
            if total(pending) + total(found) >= enough:
                found, pending = progressions.union(found + pending), []
                if total(found) >= enough:
                    break
        return progressions.union(found + pending)
