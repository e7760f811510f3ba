"""What a passed equality teaches about dims and lengths that were unknown before it.

A lesson is an assignment that replaces a local with a better-known form of the same value. Lessons
are drawn freely, and those that nothing reads are pruned later.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from opgen.compiler.scope import Scope
from opgen.ir import make
from opgen.ir.formula import Binary, Call, Expr, Logic, Param, Seq, Star, Var, variables
from opgen.ir.steps import Assign
from opgen.ir.types import DTYPE, INT, SHAPE, Know

# How many earlier lessons one equality may make worth repeating.
_MAX_ECHOES = 8


def is_positive(expr: Expr, minimums: Mapping[str, int]) -> bool:
    """Whether the bounds of attributes make an integer formula at least 1."""
    match expr:
        case Param(name=name):
            return minimums.get(name, 0) > 0
        case Binary(op="*" | "+", left=left, right=right):
            return is_positive(left, minimums) and is_positive(right, minimums)
        case Call(function="power", args=(base, _)):
            return is_positive(base, minimums)
    return (make.int_value(expr) or 0) > 0


def equalities(test: Expr) -> Iterator[tuple[Expr, Expr]]:
    """The pairs that are equal once `test` has passed."""
    match test:
        case Logic(op="and", left=left, right=right):
            yield from equalities(left)
            yield from equalities(right)
        case Binary(op="==") | Call(function="equal"):
            left, right = test.children()
            if left.type == right.type and (left.type.item or left.type in (INT, DTYPE)):
                yield left, right


def echoes(new: Sequence[Assign], earlier: Sequence[Assign]) -> list[Assign]:
    """The earlier lessons that can tell more after the new ones: `a == b`, and then `b == 3`."""
    taught = {lesson.target.name for lesson in new}
    found: list[Assign] = []
    for lesson in reversed(earlier):
        name = lesson.target.name
        if name not in taught and (variables(lesson.value) - {name}) & taught:
            found.append(lesson)
            taught.add(name)
    return found[:_MAX_ECHOES]


class Teacher:
    """`thorough` also solves for each name of a sum or a product of several, as patterns want."""

    def __init__(self, scope: Scope, thorough: bool) -> None:
        self.scope = scope
        self.thorough = thorough
        # Locals for the shapes of inputs that have no pattern, to bind before the lessons.
        self.shapes: list[Assign] = []

    def _local(self, expr: Expr) -> Var | None:
        if (
            isinstance(expr, Call)
            and expr.function == "shape_of"
            and isinstance(expr.args[0], Param)
        ):
            key = (expr.args[0].name, "shape")
            if key not in self.scope.fields:
                local = make.var(self.scope.context.fresh(f"{key[0]}_shape"), SHAPE)
                self.shapes.append(Assign(local, expr))
                self.scope.fields[key] = local
            expr = self.scope.fields[key]
        return expr if isinstance(expr, Var) else None

    def solve(self, side: Expr, value: Expr) -> Iterator[Assign]:
        """What `side == value` tells of the locals in `side`."""
        if side.know == Know.ALL:
            return
        is_length = isinstance(side, Call) and side.function == "length"
        local = self._local(side.children()[0] if is_length else side)
        if local and local.name not in variables(value):
            function = "with_length" if is_length else "learn"
            yield Assign(local, make.call(function, local.type, local, value))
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
        if is_positive(other, self.scope.context.minimums):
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
