"""Private names for the dims that have none, so that `(n, 4)` reshaped to `(n, -1)` is `(n, 4)`.

An unknown dim absorbs all arithmetic; a name cancels. Users never see these names: unless it is
published under another, a formula that holds one is reported as unknown, and a condition that holds
one is left to run time.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from opgen.runtime import symbolic
from opgen.runtime.errors import FAILURES
from opgen.runtime.limits import INT64_MAX
from opgen.runtime.symbolic import NO_FACTS
from opgen.runtime.unknown import UNKNOWN, Unknown

# A letter, so that it is printed without quotes, and a rare one, so that messages can be rid of it.
_MARK = "\N{LATIN LETTER GLOTTAL STOP}"


class AnonymousDims:
    def __init__(self, ledger: symbolic.Ledger, taken: Iterable[str]) -> None:
        self.ledger = ledger
        self._prefix = _MARK * (1 + max((name.count(_MARK) for name in taken), default=0))
        # Each name's place in the order of making, and the bounds that it came with.
        self._ages: dict[str, int] = {}
        self._bounds: dict[symbolic.Dim, Unknown] = {}
        self._origins: dict[str, str] = {}
        self._solved: dict[str, Any] = {}
        # Published formulas that could not be solved for a name, and the bounds of all published.
        self._wholes: dict[symbolic.Dim, symbolic.Dim] = {}
        self._ranges: list[symbolic.Record] = []
        self._public: dict[symbolic.Dim, Any] = {}
        self._facts = NO_FACTS

    def __len__(self) -> int:
        return len(self._ages)

    def name(self, unknown: Any = UNKNOWN) -> Any:
        """A new name for a dim within the bounds of `unknown`. A known dim needs none."""
        if type(unknown) is not Unknown:
            return unknown
        low, high = unknown.low, INT64_MAX if unknown.high is None else unknown.high
        least = min(max(NO_FACTS.span(low)[0], 0), INT64_MAX)
        most = min(NO_FACTS.span(high)[1], INT64_MAX)
        if most <= least:
            return least
        text = f"{self._prefix}{len(self._ages)}"
        self._ages[text] = len(self._ages)
        self._origins[text] = self.ledger.origin
        dim = symbolic.symbol(text, least, most)
        self._bounds[dim] = unknown
        for bound in (dim >= low, dim <= high):
            if type(bound) is symbolic.Cond:
                self.ledger.facts = self.ledger.facts.assume(bound)
        return dim

    def spare_name(self, label: str) -> str:
        """A text that no other name has, for a number that is no dim."""
        return f"{self._prefix}_{label}"

    def occur_in(self, scalar: Any, since: int = 0) -> bool:
        """Whether a scalar holds one of the names that were made after the first `since`."""
        return any(self._ages.get(name, -1) >= since for name in symbolic.names(scalar))

    def hidden(self, message: str) -> str:
        """The message with `?` for each private name."""
        return re.sub(rf"{self._prefix}\d*", "?", message)

    def finish(self) -> None:
        """After the walk. Equations among the private names tell what those are."""
        if self._ages:
            self._facts = self.ledger.conditions.facts
            for condition, _ in self.ledger.conditions.records():
                if condition.kind == symbolic.EQ and self.occur_in(condition):
                    self._learn(self.resolved(condition))
            # Several conditions together may leave one number.
            for name, dim in zip(self._ages, self._bounds, strict=True):
                low, high = self._facts.span(dim)
                if low == high:
                    self._solved.setdefault(name, low)

    def conditions(self) -> symbolic.Conditions:
        """After `finish`: the conditions on the user's names and the published ones."""
        if not self._ages:
            return self.ledger.conditions
        records = self.ledger.conditions.records()
        resolved = ((self.resolved(condition), origin) for condition, origin in records)
        public = (
            (part, origin)
            for condition, origin in resolved
            if type(condition) is symbolic.Cond
            for part in condition.parts
            if not self.occur_in(part)
        )
        return symbolic.from_records(public, self._ranges)

    def private_names(self, scalar: Any) -> list[str]:
        """After `finish`: those that keep a scalar from being public, oldest first."""
        names = symbolic.names(self.resolved(scalar)) & self._ages.keys()
        return sorted(names, key=self._ages.__getitem__)

    def origin(self, name: str) -> str:
        return self._origins[name]

    def publish(self, dim: Any, name: str) -> None:
        """After `finish`: from now on the dim is the public `name`."""
        formula, (low, high) = self.resolved(dim), self.limits(dim)
        least, most = self._facts.span(dim)
        # A bound that only a condition gives must stay a condition that users see.
        size = symbolic.symbol(name, min(max(NO_FACTS.span(formula)[0], 0), 1))
        origin = self._origins[self.private_names(dim)[-1]]
        bounds = [size >= low, size >= least, size <= most, high is None or size <= high]
        self._ranges += [(bound, origin) for bound in bounds if type(bound) is symbolic.Cond]
        wholes, self._wholes = self._wholes, {}
        if symbolic.name_of(formula):
            self._solved[symbolic.name_of(formula) or ""] = size
        elif not self._learn(formula == size) or (self.resolved(formula) == size) is not True:
            wholes[formula] = size
        self._wholes = {self.resolved(whole): its for whole, its in wholes.items()}

    def public_dim(self, dim: Any) -> Any:
        """After `finish`: the dim as a formula of the user's names, or unknown with its bounds."""
        if dim not in self._public:
            resolved = self.public(dim)
            if type(resolved) is Unknown and type(dim) is not Unknown:
                low, high = self.limits(dim)
                resolved = (
                    low if type(high) is int and (low == high) is True else Unknown(low, high)
                )
            self._public[dim] = resolved
        return self._public[dim]

    def limits(self, dim: Any) -> tuple[Any, Any]:
        """After `finish`: public bounds on a dim, with None for no upper one."""
        low, high = self._facts.span(dim)
        if low == high:
            return low, high
        # A huge bound is only an echo of the range of a name, not something that a rule stated.
        bounds: list[Any] = [max(low, 0), high if high < 2**31 else None]
        stated = self._bounds.get(dim, UNKNOWN)
        for side, bound in enumerate((stated.low, stated.high)):
            formula = self.public(bound)
            if type(formula) is symbolic.Dim or (type(formula) is int and bounds[side] is None):
                bounds[side] = formula
        return bounds[0], bounds[1]

    def public(self, scalar: Any) -> Any:
        if not isinstance(scalar, symbolic.Symbolic):
            return scalar
        resolved = self.resolved(scalar)
        return UNKNOWN if self.occur_in(resolved) else resolved

    def resolved(self, scalar: Any) -> Any:
        try:
            # A name is solved in terms of others, which may have been solved since.
            while solved := symbolic.names(scalar) & self._solved.keys():
                scalar = symbolic.substitute(scalar, {name: self._solved[name] for name in solved})
        except FAILURES:
            return UNKNOWN
        return self._wholes.get(scalar, scalar) if type(scalar) is symbolic.Dim else scalar

    def _learn(self, equation: Any) -> bool:
        """Solves an equation for the newest private name that it can be solved for."""
        private = symbolic.names(equation) & self._ages.keys()
        for name in sorted(private, key=self._ages.__getitem__, reverse=True):
            if (value := symbolic.isolated(equation, name)) is not None:
                self._solved[name] = value
                return True
        return False
