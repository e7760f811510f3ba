"""Private names for the dims that have none, so that `(n, 4)` reshaped to `(n, -1)` is `(n, 4)`.

An unknown dim absorbs all arithmetic; a name cancels. Users never see these names: a formula that
holds one is reported as unknown, and a condition that holds one is left to run time.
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
        self._solved: dict[str, Any] = {}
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
        dim = symbolic.symbol(text, least, most)
        self._bounds[dim] = unknown
        for bound in (dim >= low, dim <= high):
            if type(bound) is symbolic.Cond:
                self.ledger.facts = self.ledger.facts.assume(bound)
        return dim

    def occur_in(self, scalar: Any, since: int = 0) -> bool:
        """Whether a scalar holds one of the names that were made after the first `since`."""
        return any(self._ages.get(name, -1) >= since for name in symbolic.names(scalar))

    def hidden(self, message: str) -> str:
        """The message with `?` for each private name."""
        return re.sub(rf"{self._prefix}\d*", "?", message)

    def finish(self) -> symbolic.Conditions:
        """The conditions on the user's names. Equations among the others tell what those are."""
        conditions = self.ledger.conditions
        if not self._ages:
            return conditions
        self._facts = conditions.facts
        records = conditions.records()
        for condition, _ in records:
            if condition.kind == symbolic.EQ and self.occur_in(condition):
                self._learn(self._resolved(condition))
        resolved = ((self._resolved(condition), origin) for condition, origin in records)
        return symbolic.from_records(
            (part, origin)
            for condition, origin in resolved
            if type(condition) is symbolic.Cond
            for part in condition.parts
            if not self.occur_in(part)
        )

    def public_dim(self, dim: Any) -> Any:
        """After `finish`: the dim as a formula of the user's names, or unknown with its bounds."""
        if dim not in self._public:
            self._public[dim] = self._public_dim(dim)
        return self._public[dim]

    def _public_dim(self, dim: Any) -> Any:
        resolved = self.public(dim)
        if type(resolved) is not Unknown:
            return resolved
        low, high = self._facts.span(dim)
        if low == high:
            return low
        # A huge bound is only an echo of the range of a name, not something that a rule stated.
        bounds: list[Any] = [max(low, 0), high if high < 2**31 else None]
        stated = self._bounds.get(dim, UNKNOWN)
        for side, bound in enumerate((stated.low, stated.high)):
            formula = self.public(bound)
            if type(formula) is symbolic.Dim or (type(formula) is int and bounds[side] is None):
                bounds[side] = formula
        return Unknown(*bounds)

    def public(self, scalar: Any) -> Any:
        if not isinstance(scalar, symbolic.Symbolic):
            return scalar
        resolved = self._resolved(scalar)
        return UNKNOWN if self.occur_in(resolved) else resolved

    def _resolved(self, scalar: Any) -> Any:
        try:
            # A name is solved in terms of others, which may have been solved since.
            while solved := symbolic.names(scalar) & self._solved.keys():
                scalar = symbolic.substitute(scalar, {name: self._solved[name] for name in solved})
        except FAILURES:
            return UNKNOWN
        return scalar

    def _learn(self, equation: Any) -> None:
        """Solves an equation for the newest private name that it can be solved for."""
        private = symbolic.names(equation) & self._ages.keys()
        for name in sorted(private, key=self._ages.__getitem__, reverse=True):
            if (value := symbolic.isolated(equation, name)) is not None:
                self._solved[name] = value
                return
