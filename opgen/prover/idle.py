"""Finds the cases that never apply, and the checks that never fire."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from opgen.diagnostics import Diagnostic, Span
from opgen.ir.formula import Expr, variables
from opgen.ir.rule import Op, Program, Rule
from opgen.ir.steps import Assign, Branch, Check, all_steps
from opgen.prover.encoder import check_label, evaluated
from opgen.prover.machine import Event, reaching
from opgen.prover.questions import LITTLE, Questions, has_floats
from opgen.prover.rewriting import Model, evaluate
from opgen.prover.solver import Undecided

_DEAD_CASE = "this case never applies: the checks and the cases before it leave no call for it"
_IDLE_CHECK = "this check never fires: each call that would fail it is refused before"


class Suspect(NamedTuple):
    """A check or a case that the spec states, and how the encoder's events name it."""

    span: Span
    is_case: bool
    # The span is that of a case's test.
    marks: tuple[tuple[Span | None, str], ...]

    def is_in(self, event: Event) -> bool:
        if event.what == "steps":
            return True
        return (event.span if self.is_case else None, event.what) in self.marks

    @property
    def warning(self) -> Diagnostic:
        if self.is_case:
            return Diagnostic(self.span, _DEAD_CASE, "reorder the cases, or remove it", "warning")
        return Diagnostic(self.span, _IDLE_CHECK, "correct it, or remove it", "warning")


def _is_within(inner: Span | None, outer: Span) -> bool:
    return bool(inner and inner.source == outer.source and outer.start <= inner.start < outer.end)


def suspects(op: Op, rule: Rule) -> list[Suspect]:
    """Not those of other files, nor those on floats, which may be there for NaN or infinity."""
    steps = list(all_steps(evaluated(rule.infer).steps))
    floats: set[str] = set()

    def has_float(expr: Expr) -> bool:
        return bool(variables(expr) & floats) or has_floats([Program((), {"": expr})])

    for step in steps:
        if isinstance(step, Assign) and has_float(step.value):
            floats.add(step.target.name)
    marks: dict[tuple[Span, bool], list[tuple[Span | None, str]]] = {}
    for step in steps:
        if isinstance(step, Branch) and step.is_case:
            if has_float(step.test):
                break
            for span, side in _sides(rule, step):
                marks.setdefault((span, True), []).append((step.test.span, side))
        elif isinstance(step, Check) and step.failure.kind in ("require", "attr", "value"):
            lead = step.failure.message[:1]
            is_called = any(isinstance(it, str) and it.startswith("in ") for it in lead)
            if not is_called and not has_float(step.test):
                own = marks.setdefault((step.failure.span, False), [])
                own.append((None, check_label(step.failure)))
    return [
        Suspect(*key, tuple(it)) for key, it in marks.items() if key[0].source == op.span.source
    ]


def _sides(rule: Rule, step: Branch) -> Iterator[tuple[Span, str]]:
    cases = rule.spec.cases
    for at, case in enumerate(cases):
        if case.when and _is_within(step.test.span, case.when.span):
            yield case.when.span, "then"
            if at == len(cases) - 2 and not cases[-1].when:
                yield cases[-1].span, "otherwise"


def idle_among(
    asked: Iterable[Suspect], questions: Questions, events: list[Event], seen: Model | None = None
) -> list[Suspect]:
    """Those that no call reaches. One that the solver cannot decide is given the benefit."""
    found = []
    for suspect in asked:
        test = reaching(events, suspect.is_in)
        with suppress(OverflowError):
            if seen is not None and evaluate([test], questions.calls.space.completed(seen))[0]:
                continue
        with suppress(Undecided):
            if questions.find(test, LITTLE) is None:
                found.append(suspect)
    return found
