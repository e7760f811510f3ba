"""Holds the encoding of a rule against its generated Python, on drawn values of the variables."""

import contextlib
import math
import random
from collections import Counter

from opgen.prover import terms
from opgen.prover.bounds import bounds_for
from opgen.prover.calls import Calls
from opgen.prover.encoder import Encoder, evaluated
from opgen.prover.encodings.sequences import require
from opgen.prover.machine import STOPS, Kind, Machine, Stopped, passing
from opgen.prover.replay import Replay
from opgen.prover.rewriting import values_in
from opgen.prover.solver import Solver, Undecided
from opgen.prover.space import Role
from opgen.prover.values import DataDim, Float, Tensor, Union
from opgen.runtime import ShapeError
from opgen.runtime.errors import FormulaError
from opgen.runtime.unknown import Unknown

NUMBERS = (0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6, 8, -1, -1, -2, -3, -5)
LARGE = (12, 64, 257, 1000, 2**31, 2**53 + 1, 2**63 - 1, -(2**63), -130)
REALS = (0, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, -0.5, -1, -1.5, 100)
NOT_KNOWN = "not known"


class Agreement:
    """Walks from a valid call, a few variables at a time, so that many calls are near an edge."""

    def __init__(self, op, rule, rank=3, with_values=False, seed=0, with_promises=False):
        program = evaluated(rule.infer)
        self.calls = Calls(bounds_for([program], rank), [rule.signature], [None], numbers=True)
        self.space, self.replay = self.calls.space, Replay(op, rule)
        encoder = Encoder(self.calls, with_values=with_values)
        made, self.events = encoder.outputs(program), encoder.m.events
        m = Machine(self.space)
        self.with_values = with_values
        self.outputs = made and [self.listed(m, it.value, it.is_plain) for it in made]
        self.aside = m.events
        self.promises = [self.promise(evaluated(it.program)) for it in rule.ensure * with_promises]
        events = [*self.events, *self.aside, *(it for own in self.promises for it in own)]
        roots = [it.test for it in events] + [*formulas_in(self.outputs or [])]
        self.used = terms.reachable([*roots, *self.space.constraints.values()])
        self.random, self.counts = random.Random(seed), Counter()

    def listed(self, m, value, is_plain):
        def parts(x):
            elements = x.elements(m, "number") if is_plain or self.with_values else Unknown()
            return x.shape, x.dtype, elements

        def of(own):
            if own is None or type(own) is Unknown:
                return () if own is None else own
            return (parts(own),) if type(own) is Tensor else tuple(map(parts, own))

        return m.each(of, value, absorb=False)

    def promise(self, program):
        encoder = Encoder(self.calls, with_values=True)
        with contextlib.suppress(Stopped):
            if encoder.run(program):
                for holds in program.results.values():
                    require(encoder.m, encoder.value(holds), Kind.REFUSAL)
        return [it for it in encoder.m.events if it.kind in (*STOPS, Kind.BEYOND)]

    def draw(self, variable):
        pick = self.random.choice
        if variable.sort == "real":
            return terms.exactly(pick(REALS))
        if variable.values:
            return pick(sorted(variable.values))
        number = pick(LARGE if self.random.random() < 0.04 else NUMBERS)
        is_dim = self.space.preferences[variable].role is Role.DIM
        return min(max(abs(number) if is_dim else number, variable.low), variable.high)

    def run(self, count):
        valid = self.space.closed(passing(self.events, (*STOPS, Kind.BEYOND)))
        try:
            start = self.space.completed(Solver().find(valid, 0.1) or {})
        except Undecided:
            start = self.space.completed({})
        variables = [it for it in self.used if it.op == "var"]
        for _ in range(20 * count if variables else 1):
            if self.counts.total() == count:
                break
            chosen = (
                self.random.choices(variables, k=self.random.choice((1, 2, 4, 9)))
                if variables
                else ()
            )
            model = start | {it: self.draw(it) for it in chosen}
            if self.check(model) == "valid":
                start = model
        return self.counts

    def check(self, model):
        try:
            found = values_in(self.used, model)
            call = self.calls.call(0, model)
        except (OverflowError, ShapeError):
            return None

        def holds(test):
            return found.get(test, test)

        if not all(map(holds, self.space.constraints.values())):
            return None
        event = next(
            (it for it in self.events if it.kind in (*STOPS, Kind.BEYOND) and holds(it.test)), None
        )
        if event and event.kind is Kind.BEYOND:
            return None
        answer = self.replay.outputs(call)
        cause = answer.__context__ if isinstance(answer, ShapeError) else None
        if isinstance(cause, OverflowError):
            return None  # Floats are assumed to stay finite.
        said = (self.replay.op.full_name, call, event and event.what, answer)
        assert (event is not None) == isinstance(answer, ShapeError), said
        if event:
            is_fault = isinstance(cause, FormulaError | ZeroDivisionError) or type(cause) in (
                IndexError,
                ValueError,
            )
            assert is_fault == (event.kind is Kind.FAULT), said
        else:
            ours = [y for output in self.outputs for y in plain(output, holds)]
            theirs = [y for it in answer.values() for y in (it if type(it) is list else [it])]
            assert len(ours) == len(theirs), (*said, ours)
            for (shape, dtype, value), y in zip(ours, theirs, strict=True):
                assert len(shape) == len(y.shape), (*said, ours)
                for dim, (low, high) in zip(shape, y.bounds, strict=True):
                    assert low <= dim <= (math.inf if high is None else high), (*said, ours)
                assert y.dtype == (None if dtype == NOT_KNOWN else self.space.words.word(dtype)), (
                    *said,
                    ours,
                )
                if value != NOT_KNOWN and y.value:
                    assert all(a in (b, NOT_KNOWN) for a, b in zip(value, y.value, strict=True)), (
                        *said,
                        ours,
                    )
            for index, events in enumerate(self.promises):
                kind = next((it.kind for it in events if holds(it.test)), None)
                if kind is not Kind.BEYOND:
                    assert (kind is not None) == self.replay.breaks(index, call), (*said, index)
        self.counts[kind := "valid" if event is None else "refused"] += 1
        return kind


def formulas_in(value):
    if type(value) is Union:
        yield from formulas_in(value.options)
    elif type(value) in (tuple, list):
        for item in value:
            yield from formulas_in(item)
    else:
        yield value.exact if type(value) is Float else getattr(value, "size", value)


def plain(value, at):
    if type(value) is Union:
        return plain(next(it for test, it in value.options if at(test)), at)
    if type(value) is tuple:
        return tuple(plain(item, at) for item in value)
    if type(value) is Unknown:
        return NOT_KNOWN
    return at(
        value.exact if type(value) is Float else value.size if type(value) is DataDim else value
    )
