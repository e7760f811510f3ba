"""Rewrites a rule's steps for given arguments, so that they can stand among those of another rule.

A tensor that is only described, by its shape and dtype, never reaches a target: each formula that
reads it gets the part that it reads.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field

from opgen.compiler.coercion import coerce
from opgen.compiler.scope import Context
from opgen.compiler.syntax import Node
from opgen.diagnostics import mistake
from opgen.frozen import frozen, replace
from opgen.ir import builtins, make
from opgen.ir.builtins import Builtin
from opgen.ir.formula import (
    Call,
    Comprehension,
    Const,
    Elements,
    Expr,
    Given,
    If,
    Param,
    Seq,
    Star,
    Var,
    located,
    walk,
)
from opgen.ir.passes.fold import fold
from opgen.ir.rule import Program
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Check,
    Fail,
    ForEach,
    Step,
    Unpack,
    all_steps,
    with_formulas,
)
from opgen.ir.types import DTYPE, INT, SHAPE, TENSOR, Know, seq
from opgen.runtime.promotion import NUMBER, OF_RANK_0, OF_TENSOR

TRUE, FALSE = make.const(True), make.const(False)


@frozen
class Described(Expr):
    """A tensor that no call passes. What is not told of it is `Unknown`."""

    shape: Expr
    dtype: Expr
    value: Expr | None = None
    # What a call wrote in its place: a "number", or a "gap" for None in a list.
    stands_for: str = "tensor"
    # If it is the result of a call: the op, and each output that is made.
    op: str = ""
    outputs: tuple[tuple[str, Described], ...] = field(default=(), compare=False)


def described(shape: Expr, dtype: Expr | None = None, value: Expr | None = None) -> Described:
    return Described(TENSOR, Know.ALL, True, shape, dtype or make.unknown(DTYPE), value)


def shape_of(tensor: Expr) -> Expr:
    return tensor.shape if isinstance(tensor, Described) else make.shape_of(tensor)


def dtype_of(tensor: Expr) -> Expr:
    if isinstance(tensor, Described):
        return tensor.dtype
    return make.call(builtins.DTYPE_OF, DTYPE, tensor)


def folded(expr: Expr) -> Expr:
    return fold(Program((), {"it": expr})).results["it"]


def _written_out(expr: Expr) -> tuple[Expr, ...] | None:
    """The tensors of a list, if it names each."""
    is_plain = isinstance(expr, Seq) and not any(isinstance(item, Star) for item in expr.items)
    return expr.children() if is_plain and expr.type.item == TENSOR else None


def for_a_list(number: Expr) -> Expr:
    """One number for a list attribute, until the callee's own `spread` tells how many."""
    return make.call(builtins.SPREAD, seq(number.type), number, make.unknown(INT))


def _of_one_number(call: Call, args: list[Expr]) -> Expr | None:
    number = args[0].children()[0]
    if call.builtin is builtins.SPREAD:
        return make.call(builtins.FILL, call.type, number, args[1])
    op = {builtins.AT_LEAST: ">=", builtins.AT_MOST: "<="}.get(call.builtin)
    return make.compare(op, number, args[1]) if op else None


def _of_its_kind(builtin: Builtin, tensor: Described) -> Expr | None:
    is_number = tensor.stands_for == "number"
    if builtin is builtins.PRIORITY_OF and not is_number:
        has_dims = make.compare(">", make.length(tensor.shape), make.const(0))
        return make.choice(has_dims, make.const(OF_TENSOR), make.const(OF_RANK_0))
    answers = {
        builtins.PRIORITY_OF: NUMBER,
        builtins.IS_NUMBER: is_number,
        builtins.IS_GIVEN: tensor.stands_for != "gap",
    }
    return make.const(answers[builtin]) if builtin in answers else None


class Substitution:
    """Puts `values` for parameters and `given` for their tests, and drops what that rules out."""

    def __init__(
        self, context: Context, node: Node, values: Mapping[str, Expr], given: Mapping[str, Expr]
    ) -> None:
        self.context, self.node, self.values, self.given = context, node, values, given
        # What stands for each local.
        self.locals: dict[str, Expr] = {}
        # The locals that hold a described tensor on some way through the steps.
        self.split: set[str] = set()

    def name(self, local: str, is_loop: bool = False) -> str:
        return local

    def own(self, expr: Expr) -> Expr:
        """A formula with no operands, or a call whose operands are rewritten already."""
        return expr

    def shape(self, tensor: Expr) -> Expr:
        return shape_of(tensor)

    def dtype(self, tensor: Expr) -> Expr:
        return dtype_of(tensor)

    def bind_dtype(self, step: BindDtype) -> Iterable[Step]:
        inputs = tuple(x for x in step.inputs if x.name not in self.values)
        return [replace(step, inputs=inputs)] if inputs else self._unbound(step)

    def _unbound(self, step: BindDtype) -> Iterable[Step]:
        return [Assign(step.target, make.unknown(DTYPE))] if step.target else []

    def program(self, program: Program) -> Program:
        for step in all_steps(program.steps):
            if isinstance(step, Assign) and step.target.type == TENSOR:
                if any(map(self._is_described, walk(step.value))):
                    self.split.add(step.target.name)
        steps = tuple(self.steps(program.steps))
        return Program(steps, {key: self.formula(it) for key, it in program.results.items()})

    def _is_described(self, part: Expr) -> bool:
        if isinstance(part, Param):
            return any(isinstance(p, Described) for p in walk(self.values.get(part.name, part)))
        return isinstance(part, Described) or (isinstance(part, Var) and part.name in self.split)

    def local(self, var: Var) -> Var:
        new = self.locals.get(var.name)
        if not isinstance(new, Var):
            new = self.locals[var.name] = replace(var, name=self.name(var.name))
        return replace(var, name=new.name)

    def _inner(self) -> Substitution:
        inner = copy.copy(self)
        inner.locals = dict(self.locals)
        return inner

    def steps(self, steps: Sequence[Step]) -> Iterator[Step]:
        for step in steps:
            match step:
                case Branch():
                    yield from self._branch(step)
                case ForEach():
                    yield from self._for_each(step)
                case BindDtype():
                    yield from self.bind_dtype(step)
                case Assign(target=target, value=value) if target.name in self.split:
                    yield from self._split(target, self.expr(value))
                case _:
                    step = self.step(step)
                    if not (isinstance(step, Check) and step.test == TRUE):
                        yield step

    def step(self, step: Step) -> Step:
        if isinstance(step, Check) and self.formula(step.test) == TRUE:
            return replace(step, test=TRUE)
        step = with_formulas(step, self.formula)
        if isinstance(step, Unpack):
            return replace(step, targets=tuple(it and self.local(it) for it in step.targets))
        if isinstance(step, Check | Fail | Branch | BindDtype):
            return step
        return replace(step, target=self.local(step.target))

    def _split(self, target: Var, tensor: Expr) -> Iterator[Step]:
        if target.name not in self.locals:
            shape = make.var(self.context.fresh(f"{target.name}_shape"), SHAPE, span=target.span)
            dtype = make.var(self.context.fresh(f"{target.name}_dtype"), DTYPE, span=target.span)
            self.locals[target.name] = described(shape, dtype)
        for part in (self.shape, self.dtype):
            local = part(self.locals[target.name])
            assert isinstance(local, Var)
            yield Assign(local, located(part(tensor), target.span))

    def _branch(self, step: Branch) -> Iterator[Step]:
        test = self.formula(step.test)
        if not isinstance(test, Const):
            sides = tuple(self.steps(step.then)), tuple(self.steps(step.otherwise))
            yield replace(step, test=test, then=sides[0], otherwise=sides[1])
            return
        yield from self.steps(step.then if test.value else step.otherwise)

    def _for_each(self, step: ForEach) -> Iterator[Step]:
        tensors = self.expr(step.tensors)
        if isinstance(tensors, Param):
            yield ForEach(self.local(step.target), tensors, tuple(self.steps(step.steps)))
            return
        for tensor in tensors.children():
            inner = self._inner()
            inner.locals[step.target.name] = tensor
            yield from inner.steps(step.steps)

    def formula(self, expr: Expr) -> Expr:
        """What a step or a result evaluates, in which no described tensor can be left."""
        new = self.expr(expr)
        if any(isinstance(part, Described) for part in walk(new)):
            raise mistake(
                self.node.span,
                f"`{self.node.text}` needs a whole tensor where only its shape and dtype are told",
                "pass inputs of this op, or work with `.shape` and `.dtype`",
            )
        return new

    def expr(self, expr: Expr) -> Expr:
        self.context.spend(1, self.node.span)
        return located(self._expr(expr), expr.span)

    def _expr(self, expr: Expr) -> Expr:
        match expr:
            case Param(name=name):
                return self.values.get(name, expr)
            case Given(name=name):
                return self.given.get(name, expr)
            case Var(name=name):
                new = self.locals.get(name, expr)
                return replace(expr, name=new.name) if isinstance(new, Var) else new
            case Described():
                return described(self.expr(expr.shape), self.expr(expr.dtype))
            case Comprehension():
                return self._comprehension(expr)
            case If():
                if isinstance(test := self.expr(expr.test), Const):
                    return self.expr(expr.then if test.value else expr.otherwise)
                return self._choice(expr, test, self.expr(expr.then), self.expr(expr.otherwise))
        parts = [self.expr(part) for part in expr.children()]
        if isinstance(expr, Call) and (read := self._read(expr, parts)):
            return read
        new = self.own(make.rebuilt(expr, parts) if parts else expr)
        if isinstance(new, Elements):
            return replace(new, sources=tuple(x for x in new.sources if x.name not in self.values))
        return folded(new) if any(isinstance(part, Const | Seq) for part in parts) else new

    def _choice(self, expr: If, test: Expr, *sides: Expr) -> Expr:
        if not any(isinstance(side, Described) for side in sides):
            return make.rebuilt(expr, [test, *sides])
        parts = (self.shape, self.dtype)
        shape, dtype = (make.choice(test, part(sides[0]), part(sides[1])) for part in parts)
        return described(shape, dtype)

    def _read(self, call: Call, args: list[Expr]) -> Expr | None:
        """What a built-in gives of a tensor, or of a list of tensors that is written out."""
        builtin, first = call.builtin, args[0] if args else call
        if builtin in (builtins.SHAPE_OF, builtins.DTYPE_OF):
            return self.shape(first) if builtin is builtins.SHAPE_OF else self.dtype(first)
        if builtin is builtins.OR_RANGE and isinstance(args[1], Described):
            return first
        if make.is_call(first, builtins.SPREAD) and (one := _of_one_number(call, args)):
            return one
        if isinstance(first, Described) and (kind := _of_its_kind(builtin, first)):
            return kind
        if isinstance(first, Described) and (builtin.reads_value or builtin.python_only):
            if first.value and call.type.item and builtin.reads_value:
                return coerce(first.value, call.type, self.node, "the elements of a tensor")
            return make.unknown(call.type)
        if (tensors := _written_out(first)) is None:
            return None
        if builtin is builtins.LENGTH:
            return make.const(len(tensors))
        if builtin is builtins.POSITIONS:
            return make.ints(*map(make.const, range(len(tensors))))
        if all(isinstance(arg, Const) for arg in args[1:]):
            numbers = [make.int_value(arg) for arg in args[1:]]
            if builtin is builtins.SLICE_OF and numbers[2] != 0:
                return make.sequence(tensors[slice(*numbers)], TENSOR)
            if builtin is builtins.ITEM and numbers[0] in range(-len(tensors), len(tensors)):
                return tensors[numbers[0] or 0]
        return None

    def _comprehension(self, loop: Comprehension) -> Expr:
        sources = [self.expr(source) for source in loop.sources]
        lists = [tensors for it in sources if (tensors := _written_out(it)) is not None]
        if not lists:
            inner = self._inner()
            targets = tuple(replace(it, name=self.name(it.name, True)) for it in loop.targets)
            inner.locals |= {old.name: new for old, new in zip(loop.targets, targets, strict=True)}
            parts = [inner.expr(part) for part in loop.children()[len(sources) :]]
            return make.rebuilt(replace(loop, targets=targets), [*sources, *parts])
        items, count, type_ = [], len(lists[0]), loop.element.type
        for at in range(count):
            inner = self._inner()
            for target, source in zip(loop.targets, sources, strict=True):
                if not isinstance(source, Seq) or make.int_value(make.length(source)) != count:
                    source = make.call(builtins.UNPACKED, source.type, source, make.const(count))
                tensors = _written_out(source)
                item = tensors[at] if tensors else make.item(source, make.const(at))
                inner.locals[target.name] = item
            item = inner.expr(loop.element)
            if loop.test:
                sides = make.sequence([item], type_), make.sequence([], type_)
                item = make.star(make.choice(inner.expr(loop.test), *sides))
            items.append(item)
        return make.sequence(items, type_)
