"""What `prove` and `diff` both ask: is there such a call, and under which assumptions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from opgen.diagnostics import Span
from opgen.ir.formula import Elements, Unknown
from opgen.ir.rule import Program
from opgen.ir.types import FLOAT, NUMBER
from opgen.prover.calls import Calls
from opgen.prover.content import parts_of
from opgen.prover.machine import STOPS, Event, Kind, reaching
from opgen.prover.rewriting import Model
from opgen.prover.smallest import smallest
from opgen.prover.solver import Solver, Undecided
from opgen.prover.terms import Formula
from opgen.runtime.errors import ShapeError

_Found = TypeVar("_Found")

# With these, a call is followed only while it is inside the bounds.
INSIDE = (*STOPS, Kind.BEYOND)
FLOATS = "no float is infinite or NaN, or too large or too small for its type"
# Of the usual work, for a question whose answer only adds to the report.
LITTLE = 0.04


def text_at(span: Span | None) -> str:
    text = " ".join(span.source.text[span.start : span.end].split()) if span else "a formula"
    return f"`{text if len(text) <= 60 else text[:57] + '...'}`"


def has_floats(programs: Iterable[Program]) -> bool:
    formulas = [it for p in programs for it in p.formulas() if not isinstance(it, Elements)]
    return any(
        part.type in (FLOAT, NUMBER) and not isinstance(part, Unknown)
        for part in parts_of(formulas)
    )


class Questions:
    def __init__(self, calls: Calls, is_brief: bool = False) -> None:
        """If `is_brief`, any call will do as a witness."""
        self.calls, self.solver, self.is_brief = calls, Solver(), is_brief

    def find(self, formula: Formula, share: float = 1) -> Model | None:
        return self.solver.find(self.calls.space.closed(formula), share)

    def may_hold(self, formula: Formula, share: float = LITTLE) -> bool:
        try:
            return self.find(formula, share) is not None
        except Undecided:
            return True

    def witness(
        self, inside: Formula, anywhere: Formula, confirm: Callable[[Model], _Found | None]
    ) -> _Found | None:
        """What `confirm` makes of the least call that passes a test; None if no call does.

        `inside` is the test within the bounds, where the encoding is exact, and so raises Undecided
        unless its call is confirmed. Beyond them, a call counts only if it happens to be.
        """
        if (model := self.find(inside)) is not None:
            if (found := self._least(inside, model, confirm)) is None:
                raise Undecided
            return found
        with suppress(Undecided):
            if anywhere is not inside and (model := self.find(anywhere, LITTLE)) is not None:
                if self._confirmed(model, confirm) is not None:
                    return self._least(anywhere, model, confirm)
        return None

    def _least(
        self, formula: Formula, model: Model, confirm: Callable[[Model], _Found | None]
    ) -> _Found | None:
        if self.is_brief and (found := self._confirmed(model, confirm)) is not None:
            return found
        space = self.calls.space
        least = smallest(space, self.solver, space.closed(formula), model)
        found = self._confirmed(least, confirm)
        return self._confirmed(model, confirm) if found is None else found

    def _confirmed(self, model: Model, confirm: Callable[[Model], _Found | None]) -> _Found | None:
        try:
            return confirm(model)
        except ShapeError:  # No tensor of its dtype can hold an element.
            return None

    def assumptions(self, events: list[Event], given: Formula = True) -> list[str]:
        """The bounds that some call would pass, besides those on its ranks and lists."""
        found = []
        for key in dict.fromkeys(_limit(it) for it in events if it.kind is Kind.BEYOND):
            own = {it for it in events if it.kind is Kind.BEYOND and _limit(it) == key}
            if self.may_hold(reaching(events, own.__contains__) & given):
                found.append(key)
        return found

    def blind_spot(self, events: list[Event], given: Formula = True) -> Span | None:
        """A formula that is unknown for some call inside the bounds, if there may be one."""
        for span in dict.fromkeys(it.span for it in events if it.kind is Kind.BLIND):
            own = {it for it in events if it.kind is Kind.BLIND and it.span == span}
            if self.may_hold(reaching(events, own.__contains__, INSIDE) & given, 1):
                return span
        return None


def _limit(event: Event) -> str:
    is_whole = event.what.startswith(("`", "an output"))
    return event.what if is_whole else f"{text_at(event.span)} {event.what}"
