"""Follows all ways through a rule at once, and records what happens on each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from opgen.diagnostics import Span
from opgen.prover import terms
from opgen.prover.space import Space
from opgen.prover.terms import Formula, Term, Unencodable, not_
from opgen.prover.values import FAR, DataDim, Float, Union, Value, merged
from opgen.runtime.unknown import UNKNOWN, Unknown

_MOST_STEPS = 400_000


class Kind(Enum):
    # A check or a built-in refuses the call, as it is meant to.
    REFUSAL = auto()
    # A formula has no result.
    FAULT = auto()
    # The call is outside the bounds of the proof, and a result is taken to be unknown from here.
    BEYOND = auto()
    # Something was not computed, as an operand is unknown.
    BLIND = auto()
    # A check or a case is not decided, as the call is outside the bounds.
    SKIPPED = auto()
    # A case applies.
    CASE = auto()


STOPS = (Kind.REFUSAL, Kind.FAULT)


class Event(NamedTuple):
    # When it happens, unless an earlier event has stopped the call.
    test: Formula
    kind: Kind
    span: Span | None
    what: str


class Stopped(Exception):
    """No call goes on from here."""


class Machine:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.events: list[Event] = []
        # The test that leads here, and all that is known to hold here.
        self.path: Formula = True
        self.context = space.context
        # The formula that is being evaluated.
        self.span: Span | None = None
        # For each `unknown()`: when it is reached, and its bounds.
        self.data_dims: list[tuple[Formula, Value, Value]] = []
        self._steps = 0

    def note(self, kind: Kind, what: str = "", test: Formula = True) -> None:
        if (test := self.path & test) is not False:
            self.events.append(Event(test, kind, self.span, what))

    def stop(self, test: Formula, kind: Kind, what: str) -> None:
        test = self.context(test)
        self.note(kind, what, test)
        if test is True:
            raise Stopped
        self.context = self.context.assuming(not_(test))

    def refuse(self, test: Formula, what: str = "") -> None:
        self.stop(test, Kind.REFUSAL, what)

    def fault(self, test: Formula, what: str) -> None:
        self.stop(test, Kind.FAULT, what)

    def beyond(self, assumption: str) -> Value:
        self.note(Kind.BEYOND, assumption)
        return FAR

    def blind(self, unknown: Value, what: str = "", test: Formula = True) -> Value:
        if unknown is UNKNOWN or what:
            self.note(Kind.BLIND if unknown is UNKNOWN else Kind.SKIPPED, what, test)
        return unknown

    @contextmanager
    def under(self, test: Formula) -> Iterator[None]:
        before = self.path, self.context, self.span
        self.path, self.context = self.path & test, self.context.assuming(test)
        try:
            yield
        finally:
            self.path, self.context, self.span = before

    def outcomes(
        self, options: Iterable[tuple[Formula, Callable[[], Value]]]
    ) -> list[tuple[Formula, Value]]:
        """Runs each option under its test, and gives those that go on. Just one test holds."""
        found, has_stopped = [], False
        for test, run in options:
            if (test := self.context(test)) is True:
                return [(True, run())]
            if test is not False:
                try:
                    with self.under(test):
                        found.append((test, run()))
                except Stopped:
                    has_stopped = True
        if not found:
            raise Stopped
        if has_stopped:
            self.context = self.context.assuming(terms.any_of(test for test, _ in found))
        return found

    def choose(self, options: Iterable[tuple[Formula, Callable[[], Value]]]) -> Value:
        return merged(self.outcomes(options))

    def branch(self, test: Value, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
        return self.each(lambda it: self.choose([(it, then), (not_(it), other)]), test)

    def select(self, test: Value, then: Value, otherwise: Value) -> Value:
        def plain(it: Formula) -> Value:
            if type(it) is bool:
                return then if it else otherwise
            return merged([(it, then), (not_(it), otherwise)])

        return self.each(plain, test)

    def each(self, function: Callable[..., Value], *args: Value, absorb: bool = True) -> Value:
        """Calls the function on each form that the arguments can have together.

        Unless `absorb` is false, an unknown argument makes the result unknown without a call.
        """
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unencodable("its formulas take too many steps")
        for at, arg in enumerate(args):
            if type(arg) is Union:
                again = partial(self.each, function, *args[:at], absorb=absorb)
                return self.choose(
                    (t, partial(again, it, *args[at + 1 :])) for t, it in arg.options
                )
        for arg in args if absorb else ():
            if type(arg) is Unknown:
                return self.blind(arg)
        return function(*map(self.view, args))

    def view(self, value: Value) -> Value:
        """A number, as simple as it is here. Items that are only moved keep their form."""
        if type(value) is Term:
            return self.context(value)
        if type(value) is Float:
            return Float(self.context(value.exact))
        return DataDim(self.context(value.size)) if type(value) is DataDim else value

    def with_items(self, function: Callable[[tuple[Any, ...]], Value], items: Value) -> Value:
        """Calls the function on a sequence of integers, none of which is a `Union`."""

        def plain(*numbers: Value) -> Value:
            return function(tuple(it.size if type(it) is DataDim else it for it in numbers))

        return self.each(lambda own: self.each(plain, *own), items)

    def count(
        self, number: Formula, function: Callable[[int], Value], limit: str, most: int | None = None
    ) -> Value:
        """Calls the function on each value of a number that is not negative, as far as `most`.

        `limit` states that bound, with `{}` for it.
        """
        most = self.space.bounds.length if most is None else most
        number = self.context(number)
        if listed := terms.values_of(number):
            values = sorted(value for value in listed if value >= 0)
            return self.choose((terms.equal(number, it), partial(function, it)) for it in values)
        options = [(terms.equal(number, it), partial(function, it)) for it in range(most + 1)]
        return self.choose([*options, (number > most, partial(self.beyond, limit.format(most)))])

    def words(self, function: Callable[..., Value], *codes: Value) -> Value:
        """Calls the function on each string that these can be."""

        def split(known: tuple[str, ...], first: Formula = None, *rest: Formula) -> Value:
            if first is None:
                return function(*known)
            if not (values := terms.values_of(first)):
                raise Unencodable("it takes apart a string that has no `choices`")
            word = self.space.words.word
            return self.choose(
                (terms.equal(first, it), partial(split, (*known, word(it)), *rest))
                for it in sorted(values)
            )

        return self.each(partial(split, ()), *codes)


def passing(events: Iterable[Event], kinds: tuple[Kind, ...] = STOPS) -> Formula:
    """That none of these kinds of event happens."""
    return terms.all_of(not_(event.test) for event in events if event.kind in kinds)


def reaching(
    events: list[Event], wanted: Callable[[Event], bool], stops: tuple[Kind, ...] = STOPS
) -> Formula:
    """That one of the wanted events happens."""
    hits = [at for at, event in enumerate(events) if wanted(event)]

    def among(own: list[int], start: int) -> Formula:
        """Halving keeps the formula shallow."""
        before = passing((it for it in events[start : own[0]] if not wanted(it)), stops)
        if len(own) == 1:
            return before & events[own[0]].test
        half = len(own) // 2
        return before & (among(own[:half], own[0]) | among(own[half:], own[0]))

    # This follows from the rest, and is often all that the solver needs to be told.
    some = terms.any_of(events[at].test for at in hits)
    return some & among(hits, 0) if hits else False
