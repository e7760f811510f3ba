"""Writes the formulas of a shortcut, where a failure needs no explaining and speed is the point."""

from __future__ import annotations

from opgen.ir import builtins, make
from opgen.ir.formula import (
    Binary,
    Call,
    Comprehension,
    Expr,
    Seq,
    Star,
    variables,
)
from opgen.ir.types import INT, SHAPE, Know
from opgen.targets.layout import Doc
from opgen.targets.python.formulas import ATOM, PRODUCT, SIGN, FormulaWriter, Written, tuple_of


class StaticFormulaWriter(FormulaWriter):
    explains_failures = False

    def _call(self, expr: Call) -> Written:
        return (expr.know == Know.ALL and self._certain_call(expr)) or super()._call(expr)

    def _certain_call(self, expr: Call) -> Written | None:
        builtin, args = expr.builtin, expr.args
        if builtin.reads_value:
            return [self.write(args[0], ATOM), ".elements"], ATOM
        if builtin is builtins.ITEM:
            return [self.write(args[0], ATOM), "[", self.write(args[1]), "]"], ATOM
        if builtin is builtins.CEIL_DIV and args[0].type == args[1].type == INT:
            quotient = make.arithmetic("//", make.negative(args[0]), args[1])
            return ["-", self.write(quotient, ATOM)], SIGN
        if builtin is builtins.FILL and _is_small_count(args[1]):
            return [tuple_of([self.write(args[0])]), " * ", self.write(args[1], SIGN)], PRODUCT
        if builtin is builtins.SUM_OF and (counted := count_of(args[0])):
            return [self.write(counted[0], ATOM), ".count(", self.write(counted[1]), ")"], ATOM
        if builtin in (builtins.SAME, builtins.SAME_ALL) and expr.type in (INT, SHAPE):
            return self.call(f"static_{builtin.function}", *map(self.listed_items, args)), ATOM
        if builtin in (builtins.PUT, builtins.INSERT, builtins.REMOVE) and all(
            map(_is_single, args[1:])
        ):
            singles: list[Doc] = [self.write(arg.children()[0]) for arg in args[1:]]
            return self.call(f"static_{builtin.function}", self.write(args[0]), *singles), ATOM
        return None

    def listed_items(self, expr: Expr) -> Doc:
        nested = isinstance(expr, Comprehension) and expr.type.item == SHAPE
        return self.items(expr) if nested else self.write(expr)


def count_of(items: Expr) -> tuple[Expr, Expr] | None:
    """The sequence and the number of `(v == number for v in sequence)`."""
    match items:
        case Comprehension(
            element=Call(builtin=builtins.TO_INT, args=(Binary(op="==", left=left, right=right),)),
            targets=(target,),
            sources=(source,),
            test=None,
        ) if left == target and target.type == INT and right.total and not variables(right):
            return source, right
    return None


def _is_single(expr: Expr) -> bool:
    return isinstance(expr, Seq) and len(expr.items) == 1 and not isinstance(expr.items[0], Star)


def _is_small_count(count: Expr) -> bool:
    """A length, or a few times one, which needs no check before a tuple is repeated that often."""
    if isinstance(count, Binary) and count.op == "*" and make.int_value(count.left) in range(5):
        count = count.right
    return isinstance(count, Call) and count.builtin is builtins.LENGTH
