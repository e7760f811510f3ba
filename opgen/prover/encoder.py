"""Runs a core program on all calls at once."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from opgen.ir import builtins
from opgen.ir import formula as f
from opgen.ir import steps as s
from opgen.ir.passes.fold import fold
from opgen.ir.passes.prune import prune
from opgen.ir.rule import Program
from opgen.prover import terms
from opgen.prover.arguments import constant
from opgen.prover.calls import Calls
from opgen.prover.encodings import ENCODINGS, NOT_ENCODED
from opgen.prover.encodings.dtypes import common_dtype
from opgen.prover.encodings.numbers import binary, negation, negative, prod
from opgen.prover.encodings.sequences import Items, joined, require, zipped
from opgen.prover.encodings.shapes import checked_dims, same, tensor, tensors
from opgen.prover.machine import STOPS, Kind, Machine, Stopped
from opgen.prover.terms import Formula, Unencodable, not_
from opgen.prover.values import DTYPES, GAP, Tensor, Value, merged, options_of
from opgen.runtime.signature import Output
from opgen.runtime.unknown import UNKNOWN, Unknown

Scope = dict[str, Value]


class Made(NamedTuple):
    """An output: its tensor or its tensors, or None where it is not made."""

    value: Value
    # It stands for numbers, and not for a tensor.
    is_plain: bool


@functools.lru_cache(maxsize=32)
def evaluated(program: Program) -> Program:
    """The steps that generated code runs. A `let` that nothing reads cannot fail a call."""
    return prune(fold(program))


def check_label(failure: s.Failure) -> str:
    return f"check {failure.id}"


class Encoder:
    """Without `with_values`, the elements of output tensors are unknown."""

    def __init__(self, calls: Calls, side: int = 0, with_values: bool = False) -> None:
        self.m = Machine(calls.space)
        self.calls, self.side, self.with_values = calls, side, with_values
        self.signature = calls.signatures[side]
        self.scope: Scope = {}
        # Each formula that has given a local its value, with the test that leads there.
        self._origins: dict[str, list[tuple[Formula, f.Expr]]] = {}

    def run(self, program: Program) -> bool:
        """Runs the steps. False if no call gets through them."""
        try:
            self.passed = self.calls.passed(self.m, self.side)
            self.steps(program.steps)
        except Stopped:
            return False
        return True

    def outputs(self, program: Program) -> list[Made] | None:
        """Runs an infer program. None if it accepts no call."""
        try:
            if self.run(program):
                return [self._output(program, *it) for it in enumerate(self.signature.outputs)]
        except Stopped:
            pass
        return None

    def _output(self, program: Program, index: int, y: Output) -> Made:
        m, results = self.m, program.results
        test = self.value(results[f"{y.name}.made"]) if y.conditional else True
        if "output_count" in results and index >= max(self.signature.least_outputs, 1):
            test = binary(m, self.value(results["output_count"]), index, ">")
        shape, *others = program.output(y.name)

        def make() -> Value:
            parts = [self.value(it) for it in (shape, *others)]
            origins = self._origins.get(shape.name, []) if isinstance(shape, f.Var) else []
            if not (y.variadic or y.is_list):
                self._check_dims(parts[0], origins or [(True, shape)])
                return tensor(m, None, *parts)
            m.span = origins[0][1].span if len(origins) == 1 else shape.span
            m.each(lambda rows: tuple(checked_dims(m, None, row) for row in rows), parts[0])
            return tensors(m, None, *parts)

        return Made(m.branch(test, make, lambda: None), y.kind != "tensor")

    def _check_dims(self, shape: Value, origins: list[tuple[Formula, f.Expr]]) -> None:
        m = self.m

        def check(formula: f.Expr, dims: Items) -> None:
            items = formula.items if isinstance(formula, f.Seq) else ()
            stars = [at for at, item in enumerate(items) if isinstance(item, f.Star)]
            if len(stars) == 1:
                pack = (items[stars[0]],) * (len(dims) - len(items) + 1)
                items = items[: stars[0]] + pack + items[stars[0] + 1 :]
            for at, dim in enumerate(dims):
                is_told = len(stars) < 2 and len(items) == len(dims)
                m.span = (items[at] if is_told else formula).span
                checked_dims(m, None, (dim,))

        def under(formula: f.Expr) -> None:
            m.span = formula.span
            m.each(partial(check, formula), shape)

        # The last origin takes the calls that the others do not, so that none goes unchecked.
        tests = [test for test, _ in origins[:-1]]
        tests.append(not_(terms.any_of(tests)))
        m.choose((test, partial(under, it)) for test, (_, it) in zip(tests, origins, strict=True))

    def steps(self, steps: Sequence[s.Step]) -> None:
        for step in steps:
            self._step(step)

    def _step(self, step: s.Step) -> None:
        m, scope = self.m, self.scope
        match step:
            case s.Assign(target, formula):
                scope[target.name] = self.value(formula)
                self._origins.setdefault(target.name, []).append((m.path, formula))
            case s.Declare(target):
                scope[target.name] = UNKNOWN
            case s.Agree(target, formula, failure):
                value, m.span = self.value(formula), failure.span
                scope[target.name] = same(m, scope[target.name], value, check_label(failure))
            case s.Unpack(targets, _, formula, failure):
                shape, m.span = self.value(formula), failure.span
                row = m.each(partial(self._unpacked, step), shape)
                for at, part in enumerate(targets):
                    if part:
                        scope[part.name] = m.each(itemgetter(at), row)
            case s.Check(test, failure):
                holds, m.span = self.value(test), failure.span
                require(m, holds, Kind.REFUSAL, check_label(failure))
            case s.Fail(failure):
                m.span = failure.span
                m.refuse(True, check_label(failure))
            case s.BindDtype():
                self._bind_dtype(step)
            case s.Branch():
                self._branch(step)
            case s.ForEach(target, param, inner):
                for is_there, x in self._tensors(param):
                    scope = self.scope
                    scope[target.name] = x
                    self._either((is_there, partial(self.steps, inner)), (not_(is_there), tuple))

    def _unpacked(self, step: s.Unpack, dims: Items) -> Value:
        count, pack = len(step.targets), step.pack
        fits = len(dims) == count if pack is None else len(dims) >= count - 1
        self.m.refuse(not fits, check_label(step.failure))
        if pack is None:
            return dims
        end = len(dims) - (count - pack - 1)
        return (*dims[:pack], dims[pack:end], *dims[end:])

    def _tensors(self, param: f.Param | f.Var) -> list[tuple[Formula, Tensor]]:
        """The tensors of an input, each with the test that the call has it."""
        found: dict[Tensor, list[Formula]] = {}
        for test, value in options_of(self.passed.values[param.name]):
            for item in value if type(value) is tuple else (value,):
                for inner, x in options_of(item):
                    if x is not GAP:
                        found.setdefault(x, []).append(test & inner)
        given = self.passed.given[param.name]
        return [(self.m.context(given & terms.any_of(tests)), x) for x, tests in found.items()]

    def _admits(self, key: str, dtype: Formula) -> Formula:
        return terms.any_of(
            (self.passed.opset >= since) & terms.member(dtype, [DTYPES[it] for it in names.split()])
            for since, names in self.signature.dtypes[key].items()
        )

    def _bind_dtype(self, step: s.BindDtype) -> None:
        inputs = [it for param in step.inputs for it in self._tensors(param)]
        self.m.span = step.span
        dtype = common_dtype(self.m, inputs, partial(self._admits, step.allowed), "")
        if step.target:
            self.scope[step.target.name] = dtype

    def _branch(self, step: s.Branch) -> None:
        m, options = self.m, options_of(self.value(step.test))
        holds = terms.any_of(test & it for test, it in options if type(it) is not Unknown)
        unknown = [(test, it) for test, it in options if type(it) is Unknown]
        fails = not_(holds) & not_(terms.any_of(test for test, _ in unknown))
        m.span = step.test.span
        if step.is_case:
            m.note(Kind.CASE, "then", not_(fails))
            m.note(Kind.CASE, "otherwise", not_(holds))

        def skip(value: Value) -> None:
            self.scope |= dict.fromkeys(s.assigned([step]), m.blind(value, "steps"))

        sides = [(holds, step.then), (fails, step.otherwise)]
        self._either(
            *((test, partial(self.steps, steps)) for test, steps in sides),
            *((test, partial(skip, it)) for test, it in unknown),
        )

    def _either(self, *options: tuple[Formula, Callable[[], object]]) -> None:
        before = self.scope

        def run(steps: Callable[[], object]) -> Scope:
            self.scope = dict(before)
            steps()
            return self.scope

        scopes = self.m.outcomes((test, partial(run, steps)) for test, steps in options)
        names = dict.fromkeys(name for _, scope in scopes for name in scope)
        self.scope = {
            name: merged([(test, scope.get(name, UNKNOWN)) for test, scope in scopes])
            for name in names
        }

    def value(self, expr: f.Expr, scope: Scope | None = None) -> Value:
        m, scope = self.m, self.scope if scope is None else scope
        match expr:
            case f.Const(value=value):
                return constant(m.space, value)
            case f.Unknown():
                return UNKNOWN
            case f.Var(name=name):
                return scope[name]
            case f.Param(name=name):
                return self.passed.values[name]
            case f.Given(name=name):
                return self.passed.given[name]
            case f.Dtypes(name=name):
                return partial(self._admits, name)
            case f.Logic(op=op, left=left, right=right):
                test, rest = self.value(left, scope), partial(self.value, right, scope)
                m.span = expr.span
                return m.branch(test, *((rest, bool) if op == "and" else (lambda: True, rest)))
            case f.If(test=condition, then=then, otherwise=otherwise):
                test, m.span = self.value(condition, scope), expr.span
                return m.branch(test, *(partial(self.value, it, scope) for it in (then, otherwise)))
            case f.Comprehension(sources=sources):
                columns, m.span = [self.value(it, scope) for it in sources], expr.span
                return zipped(m, partial(self._loop, expr, scope), columns)
            case f.Elements():
                return self._elements(expr, scope) if self.with_values else UNKNOWN
            case f.Call(builtin=builtin) if builtin not in ENCODINGS:
                raise Unencodable(f"`{builtin}` has no encoding: {NOT_ENCODED.get(builtin)}")
        args, m.span = [self.value(it, scope) for it in expr.children()], expr.span
        match expr:
            case f.Call(builtin=builtin):
                return ENCODINGS[builtin](m, *args)
            case f.Binary(op=op):
                return binary(m, args[0], args[1], op)
            case f.Unary(op=op):
                return (negation if op == "not" else negative)(m, *args)
            case f.Star():
                return args[0]
            case f.Apply(function=function):
                names = (param.name for param in function.params)
                return self.value(function.body, dict(zip(names, args, strict=True)))
            case f.Seq(items=items):
                row: Value = ()
                for item, value in zip(items, args, strict=True):
                    row = joined(m, row, value if isinstance(item, f.Star) else (value,))
                return row
        raise Unencodable(f"a {type(expr).__name__} has no encoding")

    def _loop(self, expr: f.Comprehension, outer: Scope, *columns: Items) -> Value:
        m, names = self.m, [target.name for target in expr.targets]
        scopes = [outer | dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
        if expr.test is None:
            return tuple(self.value(expr.element, scope) for scope in scopes)
        result: Value = ()
        for scope in scopes:
            keep = self.value(expr.test, scope)
            kept = m.branch(keep, lambda own=scope: (self.value(expr.element, own),), tuple)  # type: ignore[misc]
            result = joined(m, result, kept)
        return result

    def _elements(self, expr: f.Elements, outer: Scope) -> Value:
        """Where the formula fails, the value is unknown and the call goes on."""
        m, scope = self.m, dict(outer)
        shape, start = self.value(expr.shape, scope), len(m.events)

        def compute() -> Value:
            for target, formula in expr.lets:
                scope[target.name] = self.value(formula, scope)
            return self.value(expr.formula, scope)

        count = prod(m, shape) if expr.shape.type.nesting == 1 else m.each(self._total_count, shape)
        most = m.space.bounds.length
        too_many = partial(m.beyond, f"an output has at most {most} elements where they are read")
        value = UNKNOWN
        with contextlib.suppress(Stopped), m.under(True):
            value = m.branch(binary(m, count, most, "<="), compute, too_many)
        events = m.events[start:]
        m.events[start:] = [event for event in events if event.kind not in STOPS]
        failed = terms.any_of(event.test for event in events if event.kind in STOPS)
        return m.select(failed, UNKNOWN, value)

    def _total_count(self, shapes: Items) -> Value:
        return ENCODINGS[builtins.SUM_OF](self.m, tuple(prod(self.m, it) for it in shapes))
