"""If a dim must equal a known one, it becomes known too. So does a length.

After each check of an equality, this pass binds the locals in it again, to a better-known form of
the same value. It does so freely, and `prune` drops the updates that nothing reads.
"""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from opgen.diagnostics import Span
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import (
    Binary,
    Call,
    Const,
    Expr,
    Logic,
    Param,
    Seq,
    Star,
    Var,
    located,
    variables,
)
from opgen.ir.names import names_in, unused
from opgen.ir.rule import Program
from opgen.ir.steps import Agree, Assign, Check, Declare, Step, with_formulas, with_nested
from opgen.ir.types import DTYPE, INT, SHAPE, Know

# How many earlier updates one equality may make worth repeating.
_MAX_REPEATS = 8


def refine(program: Program) -> Program:
    block = _Block({*names_in(program)}, set())
    steps = tuple(block.refined(program.steps))
    return Program(steps, {name: block.read(expr) for name, expr in program.results.items()})


@dataclass
class _Block:
    """What is known at one point of a list of steps. A nested list adds to a copy."""

    taken: set[str]
    # The attributes whose bounds make them at least 1.
    positive: set[str]
    # The local that stands for the shape of an input, where no pattern has given its dims names.
    shapes: dict[str, Var] = field(default_factory=dict)
    # Each with the other locals that it reads.
    updates: list[tuple[Assign, set[str]]] = field(default_factory=list)

    def refined(self, steps: Sequence[Step]) -> Iterator[Step]:
        for step in steps:
            step = with_formulas(step, self.read) if self.shapes else step
            if isinstance(step, Declare):
                unknown = located(make.unknown(step.target.type), step.target.span)
                step = Assign(step.target, unknown)
            elif isinstance(step, Agree):
                test = located(make.equals(step.target, step.value), step.failure.span)
                step = Check(test, step.failure)
            yield with_nested(step, lambda inner: self._inner().refined(inner))
            if isinstance(step, Check):
                yield from self._after(step)

    def _inner(self) -> _Block:
        return replace(self, shapes=dict(self.shapes), updates=list(self.updates))

    def read(self, expr: Expr) -> Expr:
        """`expr`, reading the shapes of inputs from their locals."""
        if (name := _shape_of_input(expr)) in self.shapes:
            return replace(self.shapes[name], span=expr.span)
        parts = expr.children() if self.shapes else ()
        new = [self.read(part) for part in parts]
        return make.rebuilt(expr, new) if any(map(operator.is_not, new, parts)) else expr

    def _after(self, check: Check) -> Iterator[Assign]:
        match check.test:
            case Binary(op=">=", left=Param(name=name), right=Const(value=int(least))):
                self.positive |= {name} if least > 0 and check.failure.kind == "attr" else set()
        for left, right in _equalities(check.test):
            solver = _Solver(self, check.failure.span, thorough=check.failure.kind == "dim")
            new = [*solver.solve(left, right), *solver.solve(right, left)]
            yield from (*solver.locals, *new, *_repeated(new, self.updates))
            self.updates += [(it, variables(it.value) - {it.target.name}) for it in new]


def is_positive(expr: Expr, attributes: Collection[str]) -> bool:
    """Whether an integer formula is at least 1, given the attributes that are."""
    match expr:
        case Param(name=name):
            return name in attributes
        case Binary(op="*" | "+", left=left, right=right):
            return is_positive(left, attributes) and is_positive(right, attributes)
        case Call(builtin=builtins.POWER, args=(base, _)):
            return is_positive(base, attributes)
    return (make.int_value(expr) or 0) > 0


def _shape_of_input(expr: Expr) -> str:
    match expr:
        case Call(builtin=builtins.SHAPE_OF, args=(Param(name=name),)):
            return name
    return ""


def _equalities(test: Expr) -> Iterator[tuple[Expr, Expr]]:
    """The pairs that are equal once `test` has passed."""
    match test:
        case Logic(op="and", left=left, right=right):
            yield from _equalities(left)
            yield from _equalities(right)
        case Binary(op="==") | Call(builtin=builtins.EQUAL):
            left, right = test.children()
            if left.type == right.type and (left.type.item or left.type in (INT, DTYPE)):
                yield left, right


def _repeated(new: Sequence[Assign], earlier: Sequence[tuple[Assign, set[str]]]) -> list[Assign]:
    """The earlier updates that can tell more after the new ones: `a == b`, and then `b == 3`."""
    updated = {update.target.name for update in new}
    found: list[Assign] = []
    for update, read in reversed(earlier):
        if not updated.isdisjoint(read) and update.target.name not in updated:
            found.append(update)
            updated.add(update.target.name)
            if len(found) == _MAX_REPEATS:
                break
    return found


@dataclass
class _Solver:
    block: _Block
    span: Span
    # It also solves for each name of a sum or a product of several, as patterns want.
    thorough: bool
    # New locals for the shapes of inputs, to bind before the updates.
    locals: list[Assign] = field(default_factory=list)

    def _local(self, expr: Expr) -> Var | None:
        if not (name := _shape_of_input(expr)):
            return expr if isinstance(expr, Var) else None
        block = self.block
        if name not in block.shapes:
            local = make.var(unused(f"{name}_shape", block.taken), SHAPE, span=self.span)
            block.taken.add(local.name)
            block.shapes[name] = local
            self.locals.append(Assign(local, expr))
        return block.shapes[name]

    def solve(self, side: Expr, value: Expr) -> Iterator[Assign]:
        """What `side == value` tells of the locals in `side`."""
        if side.know == Know.ALL:
            return
        is_length = make.is_call(side, builtins.LENGTH)
        local = self._local(side.children()[0] if is_length else side)
        if local and local.name not in variables(value):
            builtin = builtins.WITH_LENGTH if is_length else builtins.LEARN
            yield Assign(local, located(make.call(builtin, local.type, local, value), self.span))
        elif isinstance(side, Seq) and sum(isinstance(item, Star) for item in side.items) <= 1:
            yield from self._solve_items(side.items, value)
        elif isinstance(side, Binary) and side.op in ("+", "-", "*"):
            for inner, other in ((side.left, side.right), (side.right, side.left)):
                if self.thorough or not variables(other):
                    if (undone := self._undo(side, inner, other, value)) is not None:
                        yield from self.solve(inner, undone)

    def _undo(self, side: Binary, inner: Expr, other: Expr, value: Expr) -> Expr | None:
        """What `inner` is, if `side` has this value."""
        if side.op == "+":
            return make.arithmetic("-", value, other)
        if side.op == "-":
            return make.arithmetic(
                *(("+", value, other) if inner is side.left else ("-", other, value))
            )
        quotient = make.arithmetic("//", value, other)
        if is_positive(other, self.block.positive):
            return quotient
        nonzero = make.compare("!=", other, make.const(0))
        return make.choice(nonzero, quotient, make.unknown(INT)) if self.thorough else None

    def _solve_items(self, items: tuple[Expr, ...], value: Expr) -> Iterator[Assign]:
        pack = next((i for i, item in enumerate(items) if isinstance(item, Star)), len(items))
        for i, item in enumerate(items):
            if isinstance(item, Star):
                after = len(items) - i - 1
                stop = make.const(-after) if after else make.ABSENT
                yield from self.solve(item.operand, make.slice_of(value, make.const(i), stop))
            else:
                position = make.const(i if i < pack else i - len(items))
                yield from self.solve(item, make.item(value, position))
