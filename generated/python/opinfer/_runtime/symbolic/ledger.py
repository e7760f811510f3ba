# Copied here by opgen, as support for the generated code. Do not edit.
"""Collects the conditions that a call needs, and holds the facts that comparisons may use."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import ContextVar, Token
from types import TracebackType
from typing import Any, Self

from . import logic
from . import nodes as n
from . import polynomial as poly
from .conditions import NO_CONDITIONS, Conditions, Link, Record
from .facts import NO_FACTS, Facts, opposite
from .nodes import Cond, Dim, TooLarge

_current: ContextVar[Ledger | None] = ContextVar("ledger", default=None)
current = _current.get


class Ledger:
    """While it is entered, `require` records into it. `origin` labels what is recorded next.

    `adopt` is given each attribute that holds a name, and returns what the rule should use.
    """

    __slots__ = ("_guards", "_records", "_snapshot", "_tokens", "adopt", "facts", "origin")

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
        self._tokens: list[Token[Ledger | None]] = []

    def __enter__(self) -> Self:
        self._tokens.append(_current.set(self))
        return self

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._tokens.pop())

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
        parts = condition.args if condition.kind == n.AND else (condition,)
        self._records += [(part, origin) for part in parts]
        self.facts = self.facts.assume(condition)
        return True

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

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self._ledger is not None:
            self._ledger.close_guard(self._condition, keep=kind is None)


def has_ledger() -> bool:
    return current() is not None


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
        return not isinstance(size, int) or 0 <= size <= n.INT64_MAX
    if size.low >= 0 and size.high <= n.INT64_MAX:
        return True
    ledger = current()
    key = ("dim", size)
    if ledger is not None and key in ledger.facts.memo:
        return True
    with suppress(TooLarge):
        if not require(logic.not_negative(size)):
            return False
    low, high = current_facts().rough(size)
    if low > n.INT64_MAX:
        return False
    if ledger is not None:
        if high > n.INT64_MAX:
            scale, core = poly.core_of(size)
            room = (n.INT64_MAX - size.const) // abs(scale)
            with suppress(TooLarge):
                fits = n.cond(n.LE, (core, room)) if scale > 0 else n.cond(n.GE, (core, -room))
                ledger.facts = ledger.facts.assume(fits)
        ledger.facts.remember(key, True)
    return True
