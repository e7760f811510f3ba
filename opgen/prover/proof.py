"""Proves of one version that no call that passes its checks trips a formula or breaks a promise."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from opgen.diagnostics import Diagnostic, Span
from opgen.ir import builtins, make
from opgen.ir.formula import Call as CallOfBuiltin
from opgen.ir.rule import Op, Program, Rule
from opgen.prover.bounds import Bounds
from opgen.prover.calls import Call, Calls
from opgen.prover.content import parts_of
from opgen.prover.encoder import Encoder, evaluated
from opgen.prover.encodings.numbers import DIVIDES_BY_ZERO
from opgen.prover.encodings.sequences import OUT_OF_RANGE, require
from opgen.prover.encodings.shapes import BEYOND_INT64, NEGATIVE_DIM
from opgen.prover.machine import STOPS, Event, Kind, Stopped, passing, reaching
from opgen.prover.questions import FLOATS, INSIDE, Questions, has_floats
from opgen.prover.replay import Replay, plainest, shown
from opgen.prover.results import Counterexample
from opgen.prover.rewriting import Model
from opgen.prover.solver import Undecided
from opgen.prover.terms import Formula
from opgen.runtime.errors import FormulaError, NegativeDim, ShapeError

_ERRORS = {DIVIDES_BY_ZERO: ZeroDivisionError, OUT_OF_RANGE: IndexError, NEGATIVE_DIM: NegativeDim}


def programs_of(rule: Rule) -> list[Program]:
    others = [rule.export, *(claim.program for claim in rule.ensure)]
    return [evaluated(program) for program in (rule.infer, *others) if program]


def tells_numbers_apart(programs: list[Program]) -> bool:
    """Otherwise a number for a tensor is like a tensor of rank 0."""
    parts = parts_of([it for program in programs for it in program.formulas()])
    return any(make.is_call(part, builtins.IS_NUMBER, builtins.PRIORITY_OF) for part in parts)


def encoded(rule: Rule, bounds: Bounds, opset: int | None) -> tuple[Questions, list[Event]]:
    """The calls of a rule, and what its infer function does on them."""
    calls = Calls(bounds, [rule.signature], [opset], tells_numbers_apart(programs_of(rule)))
    encoder = Encoder(calls)
    encoder.outputs(evaluated(rule.infer))
    return Questions(calls), _without_limits(encoder.m.events)


def _without_limits(events: list[Event]) -> list[Event]:
    """To prove the same of calls whose outputs leave int64 is easier than to set them aside."""
    return [event for event in events if event.what != BEYOND_INT64]


@dataclass
class Findings:
    counterexamples: list[Counterexample] = field(default_factory=list)
    undecided: list[Diagnostic] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


class Attempt:
    """A proof within some bounds. It raises Unencodable."""

    def __init__(self, op: Op, rule: Rule, questions: Questions, events: list[Event]) -> None:
        self.op, self.rule, self.questions, self.events = op, rule, questions, events
        self.replay, self.found = Replay(op, rule), Findings()

    def findings(self) -> Findings:
        rule, events, found = self.rule, self.events, self.found
        self._limits(events, True)
        self._faults(events, self.replay.outputs, True, True)
        valid, inside = passing(events), passing(events, INSIDE)
        if rule.export:
            own = self._events_of(rule.export, lambda encoder, it: encoder.value(it))
            self._limits(own, inside)
            self._faults(own, self.replay.exported, inside, valid)
        for index in range(len(rule.ensure)):
            self._promise(index, inside, valid)
        found.assumptions += [FLOATS] * has_floats(programs_of(rule))
        found.assumptions = list(dict.fromkeys(found.assumptions))
        return found

    def _events_of(self, program: Program, use: Callable[[Encoder, Any], object]) -> list[Event]:
        """Those that the infer function does not have too."""
        reads_values = any(
            isinstance(it, CallOfBuiltin) and it.builtin.reads_value
            for it in parts_of([*program.results.values()])
        )
        encoder = Encoder(self.questions.calls, with_values=reads_values)
        try:
            if encoder.run(evaluated(program)):
                for result in evaluated(program).results.values():
                    use(encoder, result)
        except Stopped:
            pass
        known = {event[:2] for event in self.events}
        return [event for event in _without_limits(encoder.m.events) if event[:2] not in known]

    def _limits(self, events: list[Event], given: Formula) -> None:
        self.found.assumptions += self.questions.assumptions(events, given)
        if span := self.questions.blind_spot(events, given):
            self._undecided(span, "this formula has an unknown operand in some calls")

    def _undecided(self, span: Span | None, message: str) -> None:
        self.found.undecided.append(
            Diagnostic(span or self.op.span, f"undecided: {message}", severity="warning")
        )

    def _faults(
        self, events: list[Event], run: Callable[[Call], Any], inside: Formula, anywhere: Formula
    ) -> None:
        for span, what in dict.fromkeys(it[2:] for it in events if it.kind is Kind.FAULT):

            def is_it(event: Event, key: Any = (Kind.FAULT, span, what)) -> bool:
                return bool(event[1:] == key)

            tests = reaching(events, is_it, INSIDE) & inside, reaching(events, is_it) & anywhere
            confirm = partial(self._tripped, span or self.op.span, what, run)
            self._ask(*tests, confirm, span, f"this formula {what} for some call")

    def _ask(
        self,
        inside: Formula,
        anywhere: Formula,
        confirm: Callable[[Model], Counterexample | None],
        span: Span | None,
        claim: str,
    ) -> None:
        anywhere = anywhere if self.found.assumptions else inside
        try:
            found = self.questions.witness(inside, anywhere, confirm)
        except Undecided:
            self._undecided(span, f"the solver cannot tell whether {claim}")
        else:
            self.found.counterexamples += filter(None, [found])

    def _tripped(
        self, span: Span, what: str, run: Callable[[Call], Any], model: Model
    ) -> Counterexample | None:
        def shows(calls: list[Call]) -> bool:
            error = run(calls[0])
            cause = error.__context__ if isinstance(error, ShapeError) else None
            is_domain_error = type(cause) is ValueError and what not in _ERRORS
            return is_domain_error or isinstance(cause, _ERRORS.get(what, FormulaError))

        calls = [self.questions.calls.call(0, model)]
        if not shows(calls):
            return None
        (call,) = plainest(calls, shows)
        error = run(call)
        detail = f": {self.replay.reason(error)}" * isinstance(error.__context__, ShapeError)
        message = f"this formula {what} for a call that passes the checks{detail}"
        return self._counterexample(span, message, call, "refuse it with a `require` or a bound; ")

    def _counterexample(self, span: Span, message: str, call: Call, help: str) -> Counterexample:
        example = self.replay.example(call)
        where = f" at opset {call.attrs['opset']}" if "opset" in call.attrs else ""
        help += f"the smallest such call{where} is {example}"
        return Counterexample(Diagnostic(span, message, help), example)

    def _promise(self, index: int, inside: Formula, valid: Formula) -> None:
        claim = self.rule.ensure[index]

        def check(encoder: Encoder, holds: Any) -> None:
            require(encoder.m, encoder.value(holds), Kind.REFUSAL)

        def confirm(model: Model) -> Counterexample | None:
            calls = [self.questions.calls.call(0, model)]
            if not self.replay.breaks(index, calls[0]):
                return None
            (call,) = plainest(calls, lambda own: self.replay.breaks(index, own[0]))
            outputs = self.replay.outputs(call)
            assert isinstance(outputs, dict)
            message = f"this promise does not hold for a valid call: it gives {shown(outputs)}"
            return self._counterexample(claim.text.span, message, call, "")

        events = self._events_of(claim.program, check)
        tests = [reaching(events, lambda it: it.kind in STOPS, it) for it in (INSIDE, STOPS)]
        question = "this promise always holds"
        self._limits(events, inside)
        self._ask(tests[0] & inside, tests[1] & valid, confirm, claim.text.span, question)
