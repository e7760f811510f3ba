"""Compares two versions of ops on all calls."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import astuple, replace
from typing import Any, NamedTuple

from opgen import cache
from opgen.fingerprint import digest
from opgen.ir.rule import Op, Rule
from opgen.prover import terms
from opgen.prover.bounds import bounds_for, length_limits, widened
from opgen.prover.calls import Call, Calls
from opgen.prover.content import program_key, signature_key, value_keys, value_ranges
from opgen.prover.distinction import differ, outputs_differ
from opgen.prover.encoder import Encoder, evaluated
from opgen.prover.encodings.shapes import BEYOND_INT64
from opgen.prover.machine import STOPS, Event, Kind, Machine, Stopped, passing, reaching
from opgen.prover.matching import matched
from opgen.prover.proving import prover_key, version_name
from opgen.prover.questions import FLOATS, INSIDE, Questions, has_floats, text_at
from opgen.prover.replay import Replay, plainest, shown, without_values
from opgen.prover.results import Comparison, Difference, Verdict
from opgen.prover.rewriting import Model
from opgen.prover.solver import Undecided
from opgen.prover.terms import Formula, Unencodable
from opgen.runtime.errors import ShapeError
from opgen.runtime.signature import Attribute, Input

_KINDS = ("only first accepts", "only second accepts")
_LOW_RANK = 2


class Version(NamedTuple):
    op: Op
    rule: Rule
    # None for the last that the rule holds for.
    opset: int | None = None

    @property
    def name(self) -> str:
        return version_name(self.op, self.rule, self.opset)

    @property
    def key(self) -> str:
        """Two versions with the same key answer every call alike."""
        rule = self.rule
        programs = (program_key(evaluated(it)) for it in (rule.infer, rule.export) if it)
        return digest(signature_key(rule.signature), *programs, str(self.at))

    @property
    def at(self) -> int:
        return max(it for it in self.rule.signature.opsets if it <= (self.opset or it))


def compare(
    first: Version, second: Version, rank: int, match: Mapping[str, str], is_brief: bool = False
) -> Comparison:
    """If `is_brief`, it stops at the first difference, whose call need not be the smallest."""
    names = first.name, second.name
    if first.key == second.key and not match:
        return Comparison(*names, "equivalent")
    key = digest(prover_key(), first.key, second.key, repr((names, rank, match, is_brief)))
    if known := cache.load(key):
        stored = Comparison(*known)
        return replace(stored, differences=tuple(Difference(*it) for it in known[5]))

    @functools.cache
    def at(rank: int) -> Comparison:
        try:
            return _Comparing(first, second, rank, match, is_brief).result()
        except (Unencodable, RecursionError, OverflowError) as error:
            reason = error if isinstance(error, Unencodable) else "the formulas are too large"
            return Comparison(*names, "undecided", notes=(f"cannot be encoded: {reason}",))

    # A difference at low ranks is one at any, and takes far less work to find.
    low = min(rank, _LOW_RANK)
    if (is_brief or at(rank).verdict == "undecided") and at(low).differences:
        found = replace(at(low), verdict="different")
    else:
        found = at(rank)
    cache.store(key, astuple(found))
    return found


class _Comparing:
    def __init__(
        self, first: Version, second: Version, rank: int, match: Mapping[str, str], is_brief: bool
    ) -> None:
        self.versions, self.is_brief = (first, second), is_brief
        self.rules = rules = first.rule, second.rule
        self.replays = [Replay(it.op, it.rule) for it in self.versions]
        self.programs = [evaluated(rule.infer) for rule in rules]
        self.bounds = widened(bounds_for(self.programs, rank), self.programs)
        signatures = [rule.signature for rule in rules]
        self.rows = matched(signatures[0], signatures[1], match)
        self.calls = Calls(self.bounds, signatures, [first.at, second.at], True, self.rows)
        self.questions = Questions(self.calls, is_brief)
        self.differences: list[Difference] = []
        self.open: list[str] = []
        self.notes: list[str] = []

    def result(self) -> Comparison:
        encoders = [Encoder(self.calls, side) for side in (0, 1)]
        outputs = [it.outputs(program) for it, program in zip(encoders, self.programs, strict=True)]
        events = [it.m.events for it in encoders]
        self.valid = [passing(own) for own in events]
        self.inside = [passing(own, INSIDE) for own in events]
        self.assumptions = [it for own in events for it in self.questions.assumptions(own)]
        for side in (0, 1):
            self._refusals(side, events[side], events[1 - side], of_int64=False)
        if outputs[0] is not None and outputs[1] is not None:
            for what, test in outputs_differ(Machine(self.calls.space), outputs[0], outputs[1]):
                self._ask_of_both(test, self._answers, f"the {what} are the same")
            self._data_dims(*(it.m for it in encoders))
            self._values()
            self._exports()
        # Where shapes differ, one is bound to leave int64 before the other.
        for side in () if any(it.kind == "outputs" for it in self.differences) else (0, 1):
            self._refusals(side, events[side], events[1 - side], of_int64=True)
        shared = None if self.is_brief and self.differences else self._shared()
        for own in () if self.differences else events:
            if span := self.questions.blind_spot(own):
                self.open.append(f"undecided: {text_at(span)} has an unknown operand in some calls")
        far = [
            sorted(n for n in length_limits(it) if n >= self.bounds.rank) for it in self.programs
        ]
        if far[0] != far[1] and not self.differences:
            self.open.append(
                f"undecided: a limit on a length changes, perhaps beyond {self.bounds}"
            )
        self.assumptions += [FLOATS] * has_floats(self.programs)
        self.assumptions += self._crossings()
        self.notes += self._declarations()
        return Comparison(
            self.versions[0].name,
            self.versions[1].name,
            self._verdict(),
            *self.bounds,
            tuple(self.differences),
            shared,
            tuple(dict.fromkeys(self.assumptions)),
            (*dict.fromkeys(self.open), *self.notes),
        )

    def _verdict(self) -> Verdict:
        kinds = {it.kind for it in self.differences}
        if not kinds:
            return "undecided" if self.open else "equivalent"
        if self.open or self.is_brief or len(kinds) > 1 or "outputs" in kinds:
            return "different"
        return "first accepts more" if _KINDS[0] in kinds else "second accepts more"

    def _ask(
        self, inside: Formula, anywhere: Formula, confirm: Callable[[Model], Any], claim: str
    ) -> None:
        if self.is_brief and self.differences:
            return
        try:
            found = self.questions.witness(
                inside, anywhere if self.assumptions else inside, confirm
            )
        except Undecided:
            self.open.append(f"undecided: the solver cannot tell whether {claim}")
        else:
            if found is not None and found not in self.differences:
                self.differences.append(found)

    def _ask_of_both(
        self,
        test: Formula,
        answer: Callable[[int, Call], Any],
        claim: str,
        change: Callable[[Call], Call] = lambda call: call,
    ) -> None:
        def differs(answers: list[Any]) -> bool:
            errors = sum(isinstance(it, ShapeError) for it in answers)
            # One may still fail, on an `export` or on a `value` that does not fill its shape.
            return errors == 1 if errors else _told_apart(*answers)

        confirm = functools.partial(self._confirmed, "outputs", answer, differs, change)
        self._ask(
            terms.all_of([test, *self.inside]), terms.all_of([test, *self.valid]), confirm, claim
        )

    def _refusals(self, side: int, own: list[Event], other: list[Event], of_int64: bool) -> None:
        """The calls that `side` accepts, and that one of the other's checks refuses."""
        passed = {it.test for it in own if it.kind in STOPS}
        stops = [it for it in other if it.kind in STOPS and it.test not in passed]
        stops = [it for it in stops if (it.what == BEYOND_INT64) == of_int64]

        def differs(answers: list[Any]) -> bool:
            return [isinstance(it, ShapeError) for it in answers] == [side == 1, side == 0]

        confirm = functools.partial(
            self._confirmed, _KINDS[side], self._answers, differs, lambda it: it
        )
        for key in dict.fromkeys(it[2:] for it in stops):

            def is_it(event: Event, key: Any = key) -> bool:
                return event.kind in STOPS and event[2:] == key and event.test not in passed

            inside = reaching(other, is_it, INSIDE) & self.inside[side]
            anywhere = reaching(other, is_it) & self.valid[side]
            where = text_at(key[0]) if key[0] else key[1]
            self._ask(inside, anywhere, confirm, f"only one refuses a call at {where}")

    def _answers(self, side: int, call: Call) -> Any:
        return self.replays[side].outputs(call)

    def _confirmed(
        self,
        kind: Any,
        answer: Callable[[int, Call], Any],
        differs: Callable[[list[Any]], bool],
        change: Callable[[Call], Call],
        model: Model,
    ) -> Difference | None:
        def answers(calls: list[Call]) -> list[Any]:
            return [answer(side, call) for side, call in enumerate(calls)]

        calls = [change(self.calls.call(side, model)) for side in (0, 1)]
        if not differs(answers(calls)):
            return None
        calls = plainest(calls, lambda own: differs(answers(own)))
        texts = [*self._described(answers(calls))]
        examples = [replay.example(call) for replay, call in zip(self.replays, calls, strict=True)]
        return Difference(kind, (examples[0], examples[1]), (texts[0], texts[1]))

    def _described(self, answers: list[Any]) -> Iterator[str]:
        outputs = [it for it in answers if isinstance(it, dict)]
        shapes = {repr(_parts(it, "shape")) for it in outputs}
        for replay, answer in zip(self.replays, answers, strict=True):
            if isinstance(answer, ShapeError):
                yield f"refuses it: {replay.reason(answer)}"
            elif isinstance(answer, dict):
                yield f"gives {shown(answer, len(shapes) < len(outputs))}"
            else:
                yield f"exports {answer.attrs}, and drops {answer.drop}"

    def _data_dims(self, first: Machine, second: Machine) -> None:
        """Where the elements tell such a dim, its bounds show only in a call without them."""
        if len(first.data_dims) != len(second.data_dims):
            self.notes.append("not compared: the bounds of dims that the elements have told")
            return
        m = Machine(self.calls.space)
        test = terms.any_of(
            a[0] & b[0] & differ(m, a[1:], b[1:])
            for a, b in zip(first.data_dims, second.data_dims, strict=True)
        )
        claim = "the bounds of `unknown` are the same"
        self._ask_of_both(test, self._answers, claim, without_values)

    def _values(self) -> None:
        """The elements of outputs are compared where both rules state them, and not alike."""
        keys = [value_keys(program) for program in self.programs]
        ranges = [value_ranges(program) for program in self.programs]
        self.notes += ["not compared: `value_range`, which changes"] * (ranges[0] != ranges[1])
        stated = [
            [it and (it.name, repr(getattr(it, "default", None))) for it in row]
            for row in self.rows
        ]
        if keys[0] == keys[1] and all(a == b for a, b in stated):
            return
        if not all(keys):
            self.notes += ["not compared: the `value` that only one states"] * any(keys)
            return
        if self.differences or self.open:
            return
        encoders = [Encoder(self.calls, side, with_values=True) for side in (0, 1)]
        made = [it.outputs(program) for it, program in zip(encoders, self.programs, strict=True)]
        m = Machine(self.calls.space)
        for _, test in outputs_differ(m, made[0] or [], made[1] or [], values=True):
            events = [*encoders[0].m.events, *encoders[1].m.events, *m.events]
            test &= passing(events, INSIDE)
            self._ask_of_both(test, self._answers, "the elements are the same")
        most = self.bounds.length
        self.assumptions.append(f"elements matter only where each tensor has at most {most}")

    def _exports(self) -> None:
        programs = [evaluated(rule.export) for rule in self.rules if rule.export]
        if len(programs) < 2 or programs[0].results.keys() != programs[1].results.keys():
            self.notes += ["not compared: `export`, which has other keys in each"] * bool(programs)
            return
        encoders = [Encoder(self.calls, side) for side in (0, 1)]
        rows = []
        with suppress(Stopped):
            for encoder, program in zip(encoders, programs, strict=True):
                if encoder.run(program):
                    rows.append({key: encoder.value(it) for key, it in program.results.items()})
        if len(rows) == 2:
            m = Machine(self.calls.space)
            test = terms.any_of(differ(m, rows[0][key], rows[1][key]) for key in rows[0])
            first, second = (passing(it.m.events) for it in encoders)
            test = terms.ite(first & second, test, first | second)
            test &= passing([*encoders[0].m.events, *encoders[1].m.events], (Kind.BEYOND,))
            self._ask_of_both(test, self._exported, "the exports are the same")
        elif rows:
            self.open.append("undecided: one `export` fails on every call")

    def _exported(self, side: int, call: Call) -> Any:
        return self.replays[side].exported(call)

    def _shared(self) -> str | None:
        """Two rules that share no call agree on nothing."""

        def accepted(calls: list[Call]) -> bool:
            return not any(isinstance(self._answers(*it), ShapeError) for it in enumerate(calls))

        def confirm(model: Model) -> str | None:
            calls = [self.calls.call(side, model) for side in (0, 1)]
            return (
                self.replays[0].example(plainest(calls, accepted)[0]) if accepted(calls) else None
            )

        both = terms.all_of(self.inside)
        try:
            if found := self.questions.witness(both, both, confirm):
                return found
            self.open.append(f"no call with {self.bounds} is accepted by both")
        except Undecided:
            self.open.append("undecided: the solver finds no call that both accept")
        return None

    def _crossings(self) -> Iterator[str]:
        for a, b in self.rows:
            if a and b and type(a) is not type(b):
                attr, x = (a, b) if isinstance(a, Attribute) else (b, a)
                kind = "vector" if attr.kind == "ints" else "scalar"
                yield f"the input `{x.name}` is an int64 {kind} that holds `{attr.name}`"

    def _declarations(self) -> Iterator[str]:
        """What a framework is told, and no call of the Python function shows."""
        for a, b in self.rows:
            if isinstance(a, Input) and isinstance(b, Input):
                if (a.kind, a.written, a.is_list) != (b.kind, b.written, b.is_list):
                    yield f"not compared: a change to `type`, `list` or `written` of `{a.name}`"


def _parts(outputs: dict[str, Any], field: str) -> list[Any]:
    """One item for each tensor. The names of the outputs do not count."""
    rows = (it if isinstance(it, list) else [it] for it in outputs.values())
    return [getattr(y, field, ...) for row in rows for y in row]


def _told_apart(first: Any, second: Any) -> bool:
    if not isinstance(first, dict):
        return bool(first != second)
    if any(_parts(first, it) != _parts(second, it) for it in ("shape", "bounds", "dtype")):
        return True
    values = zip(_parts(first, "value"), _parts(second, "value"), strict=True)
    return any(a != b for a, b in values)
