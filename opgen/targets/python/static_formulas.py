"""Writes the formulas of a shortcut, where a failure needs no explaining and speed is the point."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from opgen.ir import builtins, make
from opgen.ir.formula import (
    Binary,
    Call,
    Comprehension,
    Expr,
    Function,
    Param,
    Seq,
    Star,
    Var,
)
from opgen.ir.passes.markers import count_of
from opgen.ir.types import INT, SHAPE, Know
from opgen.runtime.promotion import OF_RANK_0, OF_TENSOR
from opgen.targets.layout import Doc
from opgen.targets.python.formulas import (
    ATOM,
    OR,
    PRODUCT,
    SIGN,
    TERNARY,
    FormulaWriter,
    Written,
    tuple_of,
)
from opgen.targets.python.names import Names

# The built-ins that have a `static_` form.
_LEAN = (builtins.SAME, builtins.SAME_ALL, builtins.BROADCAST)
# What a shortcut can tell of an input from its `Parts`.
READS_PARTS = (builtins.SHAPE_OF, builtins.DTYPE_OF, builtins.PRIORITY_OF, builtins.IS_NUMBER)


@dataclass(frozen=True, slots=True)
class AsTuple(Expr):
    """A local that holds a Python list, as a sequence."""

    items: Var

    def children(self) -> tuple[Expr, ...]:
        return (self.items,)


class Parts(NamedTuple):
    """The locals that hold what is known of an input, which may have been passed as a tuple."""

    dims: str
    dtype: str


class StaticFormulaWriter(FormulaWriter):
    """A shortcut leaves its parameters as they were passed, so that it can hand them on."""

    explains_failures = False

    def __init__(
        self, names: Names, dtypes: Callable[[str], str], function: Callable[[Function], str]
    ) -> None:
        super().__init__(names, dtypes, function)
        self.parts: dict[str, Parts] = {}
        # The local that holds a parameter in the form that formulas work on.
        self.copies: dict[str, str] = {}

    def _written(self, expr: Expr) -> Written:
        match expr:
            case Param(name=name) if name in self.copies:
                return self.copies[name], ATOM
            case AsTuple(items=items):
                return self.call("tuple", self.write(items)), ATOM
            case Star(operand=AsTuple(items=items)):
                return ["*", self.write(items)], ATOM
        return super()._written(expr)

    def output_dtype(self, dtype: Expr) -> Doc:
        return self.write(dtype)

    def items(self, expr: Expr) -> Doc:
        return self.write(expr.items) if isinstance(expr, AsTuple) else super().items(expr)

    def _call(self, expr: Call) -> Written:
        first = expr.args[0]
        if isinstance(first, Param) and (parts := self.parts.get(first.name)):
            if expr.builtin is builtins.SHAPE_OF:
                return parts.dims, ATOM
            if expr.builtin is builtins.DTYPE_OF:
                return f"{parts.dtype} or {self.names.use('UNKNOWN')}", OR
            if expr.builtin is builtins.PRIORITY_OF:
                return f"{OF_TENSOR} if {parts.dims} else {OF_RANK_0}", TERNARY
            if expr.builtin is builtins.IS_NUMBER:
                return "False", ATOM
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
        if builtin is builtins.POWER and args[0].type == INT and make.int_value(args[1]) == 2:
            if not args[0].children():
                return self._binary(Binary(INT, Know.ALL, True, "*", args[0], args[0]))
        if builtin in _LEAN and expr.type in (INT, SHAPE):
            return self.call(f"static_{builtin.function}", *map(self.listed_items, args)), ATOM
        if is_edit(expr):
            singles: list[Doc] = [self.write(arg.children()[0]) for arg in args[1:]]
            return self.call(f"static_{builtin.function}", self.write(args[0]), *singles), ATOM
        if builtin is builtins.PROD and expr.type == INT:
            return self.call("static_prod", self.items(args[0])), ATOM
        if builtin is builtins.INDEX_OF and args[0].type == SHAPE and args[1].type == INT:
            return [self.write(args[0], ATOM), ".index(", self.write(args[1]), ")"], ATOM
        return None

    def listed_items(self, expr: Expr) -> Doc:
        nested = isinstance(expr, Comprehension) and expr.type.item == SHAPE
        return (
            self.items(expr)
            if nested or (isinstance(expr, AsTuple) and expr.type != SHAPE)
            else self.write(expr)
        )


def is_edit(expr: Expr) -> bool:
    """Whether it puts, inserts or removes one item of a known sequence."""
    is_one = make.is_call(expr, builtins.PUT, builtins.INSERT, builtins.REMOVE)
    return is_one and expr.know == Know.ALL and all(map(_is_single, expr.children()[1:]))


def _is_single(expr: Expr) -> bool:
    return isinstance(expr, Seq) and len(expr.items) == 1 and not isinstance(expr.items[0], Star)


def _is_small_count(count: Expr) -> bool:
    """A length, or a few times one, which needs no check before a tuple is repeated that often."""
    if isinstance(count, Binary) and count.op == "*" and make.int_value(count.left) in range(5):
        count = count.right
    return isinstance(count, Call) and count.builtin is builtins.LENGTH
