"""Collects the conditions that a call needs, which then travel with its results.

The ledger of the running call also holds the facts that comparisons may use.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Self

from ...limits import INT64_MAX
from ..facts import NO_FACTS, Facts, opposite
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves, one_per_name
from ..terms.nodes import Cond, Dim, TooLarge
from . import logic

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

    __slots__ = ("facts", "last_bound", "link", "summary")

    def __init__(self, link: Link, facts: Facts) -> None:
        self.link, self.facts = link, facts
        # What `display/conditions.py` has worked out, so that it does so once.
        self.summary: tuple[Any, ...] | None = None
        self.last_bound: tuple[list[Any], Conditions] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return from_records, (self.records(),)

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


def from_records(records: Iterable[Record], ranges: Iterable[Record] = ()) -> Conditions:
    """`ranges` only keep numbers within their bounds, so they are checked but not shown."""
    kept = (*((condition, Quiet(origin)) for condition, origin in ranges), *records)
    if not kept:
        return NO_CONDITIONS
    return Conditions(Link(kept, ()), NO_FACTS.assume(*(condition for condition, _ in kept)))


def range_conditions(origin: str, named: Set[n.Atom], found: Set[n.Atom]) -> Conditions:
    """Keeps each of the `named` and its range with a result whose shape does not depend on it."""
    merged = one_per_name(found)
    kept = [merged[name] for name in sorted({leaf.args[0] for leaf in named})]
    return from_records((n.cond(n.GE, (poly.of_atom(x), x.low)), Quiet(origin)) for x in kept)


NO_CONDITIONS = Conditions(_START, NO_FACTS)

_current: ContextVar[Ledger | None] = ContextVar("ledger", default=None)
current = _current.get


class Ledger:
    """While it is entered, `require` records into it. `origin` labels what is recorded next.

    `adopt` is given each attribute that holds a name, and returns what the rule should use.
    """

    __slots__ = ("_guards", "_records", "_snapshot", "_token", "adopt", "facts", "origin")

    def __init__(
        self,
        origin: str,
        inherited: Iterable[Conditions] = (),
        adopt: Callable[[Any], Any] = lambda value: value,
    ) -> None:
        self.origin, self.adopt = origin, adopt
        snapshot = NO_CONDITIONS
        for conditions in inherited:
            if conditions is not snapshot:
                snapshot = snapshot.union(conditions)
        self._snapshot = snapshot
        self.facts = snapshot.facts
        self._records: list[Record] = []
        # For each open guard, the facts and records from outside it.
        self._guards: list[tuple[Facts, list[Record]]] = []

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._token)

    @property
    def conditions(self) -> Conditions:
        """All that is recorded so far, outside the guards that are still open."""
        facts, records = self._guards[0] if self._guards else (self.facts, self._records)
        snapshot = self._snapshot
        if records or facts is not snapshot.facts:
            link = Link(tuple(records), (snapshot.link,)) if records else snapshot.link
            snapshot = self._snapshot = Conditions(link, facts)
            records.clear()
        return snapshot

    def record(self, condition: Cond, origin: str) -> bool:
        """False if the condition cannot hold."""
        with suppress(TooLarge):
            reduced = logic.simplify(condition, self.facts)
            if isinstance(reduced, bool):
                return reduced
            condition = reduced
        self._records += [(part, origin) for part in condition.parts]
        self.facts = self.facts.assume(condition)
        return True

    def narrowed(self, leaf: n.Atom) -> n.Atom:
        """A name for any integer as one from 0 or 1 up, if what is recorded requires that."""
        least = self.facts.rough(poly.of_atom(leaf))[0]
        if leaf.low < 0 <= least and leaf.high == INT64_MAX:
            return n.atom(n.NAME, leaf.args, min(least, 1), leaf.high)
        return leaf

    def open_guard(self, condition: Any) -> None:
        self._guards.append((self.facts, self._records))
        self._records = []
        if isinstance(condition, Cond) and self.facts.decide(condition) is None:
            key = ("guard", condition)
            inside = self.facts.memo.get(key)
            self.facts = inside or self.facts.remember(key, self.facts.assume(condition))

    def close_guard(self, condition: Any, keep: bool) -> None:
        inside = self._records
        self.facts, self._records = self._guards.pop()
        if not keep or not (condition is True or isinstance(condition, Cond)):
            return
        for needed, origin in inside:
            with suppress(TooLarge):
                implied = needed
                if condition is not True:
                    either = logic.any_of([opposite(condition), needed])
                    if isinstance(either, bool):
                        continue
                    implied = either
                if not self.record(implied, origin):
                    self._records.append((implied, origin))


class guard:
    """Marks a branch that is taken only if `condition` holds.

    What is required inside becomes an implication. It is dropped if the block raises, or if the
    condition is unknown.
    """

    __slots__ = ("_condition", "_ledger")

    def __init__(self, condition: Any) -> None:
        self._condition = condition

    def __enter__(self) -> None:
        self._ledger = current()
        if self._ledger is not None:
            self._ledger.open_guard(self._condition)

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if self._ledger is not None:
            self._ledger.close_guard(self._condition, keep=kind is None)


def current_facts() -> Facts:
    ledger = current()
    return NO_FACTS if ledger is None else ledger.facts


def require(condition: Any) -> bool:
    """Records a condition. False only if it cannot hold together with what is known."""
    if not isinstance(condition, Cond):
        return condition is not False
    ledger = current()
    return ledger is None or ledger.record(condition, ledger.origin)


def assume_dim(size: Any) -> bool:
    """Requires that a tensor's dim is not negative, and notes silently that it fits int64."""
    if not isinstance(size, Dim):
        return not isinstance(size, int) or 0 <= size <= INT64_MAX
    if size.low >= 0 and size.high <= INT64_MAX:
        return True
    ledger = current()
    key = ("dim", size)
    if ledger is not None and key in ledger.facts.memo:
        return True
    with suppress(TooLarge):
        if not require(logic.not_negative(size)):
            return False
    low, high = current_facts().rough(size)
    if low > INT64_MAX:
        return False
    if ledger is not None:
        if high > INT64_MAX:
            scale, core = poly.core_of(size)
            room = (INT64_MAX - size.const) // abs(scale)
            with suppress(TooLarge):
                fits = n.cond(n.LE, (core, room)) if scale > 0 else n.cond(n.GE, (core, -room))
                ledger.facts = ledger.facts.assume(fits)
        ledger.facts.remember(key, True)
    return True
