# Copied here by opgen, as support for the generated code. Do not edit.
"""The conditions that travel with a tensor through a chain of calls."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..errors import ShapeError
from . import nodes as n
from .facts import NO_FACTS, Facts
from .nodes import Cond, Dim, Int, TooLarge
from .quoting import quoted
from .substitution import binder, domain, leaves, names

if TYPE_CHECKING:
    from .report import Condition

Record = tuple[Cond, str]
"""A condition and the op or node that raised it."""


class Quiet(str):
    """The origin of a condition that only keeps a number in its range: checked, but not shown."""

    __slots__ = ()


class Link:
    """What one step recorded. It points to the steps before it, so a chain copies nothing."""

    __slots__ = ("leaves", "parents", "records")

    def __init__(self, records: tuple[Record, ...], parents: tuple[Link, ...]) -> None:
        self.records, self.parents = records, parents
        # The names in this step and in all before it.
        self.leaves: frozenset[n.Atom] = frozenset()
        for found in (*(p.leaves for p in parents), *(leaves(record[0]) for record in records)):
            if not found <= self.leaves:
                self.leaves = self.leaves | found if self.leaves else found


_START = Link((), ())


class Conditions:
    """An immutable set of conditions, with a digest of them as `facts`."""

    __slots__ = ("_last_bound", "_public", "facts", "link")

    def __init__(self, link: Link, facts: Facts) -> None:
        self.link, self.facts = link, facts
        self._public: tuple[Condition, ...] | None = None
        self._last_bound: tuple[list[Any], Conditions] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return from_records, (self.records(),)

    def __repr__(self) -> str:
        return f"Conditions{self.to_user()}"

    def union(self, other: Conditions) -> Conditions:
        if other is self or other is NO_CONDITIONS:
            return self
        if self is NO_CONDITIONS:
            return other
        mine, theirs = self.link, other.link
        if mine is theirs or theirs is _START or theirs in mine.parents:
            link = mine
        elif mine is _START or mine in theirs.parents:
            link = theirs
        else:
            link = Link((), (mine, theirs))
        facts = self.facts.merge(other.facts)
        for kept in (self, other):
            if kept.link is link and kept.facts is facts:
                return kept
        return Conditions(link, facts)

    def records(self) -> list[Record]:
        """Each condition as it was raised, once, oldest first."""
        origins: dict[Cond, str] = {}
        seen = set()
        pending = [(self.link, False)]
        while pending:
            link, parents_done = pending.pop()
            if parents_done:
                for condition, origin in link.records:
                    origins.setdefault(condition, origin)
            elif link not in seen:
                seen.add(link)
                pending.append((link, True))
                pending += [(parent, False) for parent in reversed(link.parents)]
        return list(origins.items())

    def to_user(self) -> tuple[Condition, ...]:
        """The conditions in their plainest form, without those that the others imply."""
        if self.link is _START:
            return ()
        if self._public is None:
            from .report import summarize

            self._public = summarize(self.records())
        return self._public

    def substitute(self, bindings: Mapping[str, Int], scalars: Iterable[Any] = ()) -> Conditions:
        """What is left to hold once names are bound. Raises ShapeError if a condition fails.

        A formula put in a name's place must keep to the name's range. That becomes a condition,
        for the names here and for those in `scalars`.
        """
        # A model's tensors share one set of conditions, and are bound one after another.
        key = [(name, n.key_of(value)) for name, value in bindings.items()]
        last = self._last_bound
        if last is None or last[0] != key:
            last = self._last_bound = key, self._bound(bindings)
        if not any(isinstance(value, Dim) for value in bindings.values()):
            return last[1]
        ranges: list[Record] = []
        for leaf in sorted(
            self.link.leaves.union(*map(leaves, scalars)), key=lambda leaf: leaf.key
        ):
            name = leaf.args[0]
            fits = domain(leaf, bindings[name]) if name in bindings else True
            if isinstance(fits, Cond):
                ranges.append((fits, f"{quoted(name)} = {bindings[name]}"))
        return last[1].union(from_records(ranges))

    def _bound(self, bindings: Mapping[str, Int]) -> Conditions:
        rewriter = binder(bindings)
        kept: list[Record] = []
        facts = NO_FACTS
        for condition, origin in self.records():
            try:
                truth = rewriter.truth(condition)
            except TooLarge:
                continue
            verdict = facts.decide(truth) if isinstance(truth, Cond) else truth
            if verdict is False:
                raise self._failure((condition, origin), bindings)
            if verdict is None and isinstance(truth, Cond):
                kept += [
                    (part, origin) for part in (truth.args if truth.kind == n.AND else [truth])
                ]
                facts = facts.assume(truth)
        return Conditions(Link(tuple(kept), ()), facts) if kept else NO_CONDITIONS

    def _failure(self, record: Record, bindings: Mapping[str, Int]) -> ShapeError:
        # The user has seen the conditions in their public form, so one of those is named.
        public = [(condition.formula, condition.origin) for condition in self.to_user()]
        failed = (pair for pair in public if binder(bindings).truth(pair[0]) is False)
        condition, origin = next(failed, record)
        bound = sorted(names(condition) & bindings.keys())
        values = ", ".join(f"{quoted(name)} = {bindings[name]}" for name in bound)
        return ShapeError(f"{origin} needs {condition}, which fails for {values or 'these values'}")


def from_records(records: Iterable[Record]) -> Conditions:
    kept = tuple(records)
    if not kept:
        return NO_CONDITIONS
    return Conditions(Link(kept, ()), NO_FACTS.assume(*(condition for condition, _ in kept)))


NO_CONDITIONS = Conditions(_START, NO_FACTS)
