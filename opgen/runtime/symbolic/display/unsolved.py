"""What stands for the values of a name where there is no exact set."""

import operator
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Integral
from typing import NoReturn

from ...errors import ShapeError
from ..solving import one_name
from ..solving.groups import between, possible
from ..solving.identities import EXACT_IN_FLOAT32, rounded_in
from ..solving.progressions import TooHard
from ..solving.projection import BUDGET, Search
from ..solving.splitting import replaced
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, TooLarge
from ..terms.polynomial import of_atom
from .integer_set import IntegerSet

_QUICK = 1000


class Unsolved:
    """Stands for a name whose values are not all known, so that no superset passes for them.

    What it answers is exact. Where it cannot be, it raises ShapeError.

    Attributes:
        within: A set that holds all the values, and may hold more.
        reason: Why there is no exact set.
    """

    def __init__(
        self, leaf: Atom, formulas: list[Cond], own: list[Cond], unknown: Sequence[str]
    ) -> None:
        """`own` has those of the formulas that hold the name."""
        self._leaf, self._formulas, self._own, self._unknown = leaf, formulas, own, unknown

    @cached_property
    def reason(self) -> str:
        if self._unknown:
            return "; ".join(self._unknown)
        is_rounded = any(map(rounded_in, self._own))
        cause = (
            "float32 rounds large sizes" if is_rounded else "the conditions are too hard to solve"
        )
        return f"{cause}; upper bounds in `where` may settle it"

    @cached_property
    def within(self) -> IntegerSet:
        runs = one_name.all_values(self._leaf)
        alone = [formula for formula in self._own if len(leaves(formula)) == 1]
        for formula in sorted(alone, key=one_name.cost)[:16]:
            with suppress(TooHard):
                runs = one_name.satisfying(formula, runs, one_name.QUICK_BUDGET)
        return IntegerSet(runs)

    def up_to(self, limit: int) -> IntegerSet:
        """The exact set of the values that are at most `limit`."""
        return self._between(self._leaf.low, limit, BUDGET)

    def _between(self, low: int, high: int, budget: int) -> IntegerSet:
        bounded = [*self._formulas, *between(self._leaf, low, high)]
        with suppress(TooHard):
            if not self._unknown:
                return IntegerSet(Search(budget).values(self._leaf, bounded))
        self._refuse()

    @property
    def min(self) -> int | None:
        """The least value. None if there is none."""
        return self._closest(self._leaf.low, 1)

    @property
    def max(self) -> int | None:
        """The greatest value. None if there is none."""
        if self.within.max is None:
            self._refuse()
        return self._closest(self._leaf.high, -1)

    def nearest(self, value: int) -> tuple[int | None, int | None]:
        """The closest values at or below this one and at or above it, or None for either."""
        return self._closest(operator.index(value), -1), self._closest(operator.index(value), 1)

    def _closest(self, value: int, way: int) -> int | None:
        start = self.within.nearest(value)[way > 0]
        if start is None:
            return None
        for width in (0, 2**4, 2**10, 2**20, 2**64):
            low, high = sorted((start, start + way * width))
            if found := self._between(low, high, BUDGET // 4):
                return found.nearest(start)[way > 0]
        return None

    @cached_property
    def beginning(self) -> tuple[int, IntegerSet] | None:
        """A limit up to which the values are quickly found, and those values."""
        found = None
        with suppress(ShapeError):
            for limit in (2**6, 2**16, EXACT_IN_FLOAT32) if len(self._formulas) < 64 else ():
                found = limit, self._between(self._leaf.low, limit, _QUICK)
        return found

    def roughly(self) -> str:
        return f"undecided, within {self.within!r}"

    def __repr__(self) -> str:
        if self.beginning is None:
            return self.roughly()
        limit, values = self.beginning
        return f"{values.continued(limit)} (exact up to {limit})".replace(") (", "; ")

    def _refuse(self) -> NoReturn:
        raise ShapeError(f"the values of {of_atom(self._leaf)} are undecided: {self.reason}")

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, Integral) or value not in self.within:
            return False
        with suppress(TooLarge):
            verdict = possible(replaced(self._formulas, self._leaf, int(value)))
            if verdict is False or (verdict and not self._unknown):
                return verdict
        self._refuse()

    __iter__ = __bool__ = _refuse
