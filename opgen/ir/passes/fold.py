"""Works out the parts of a program that are the same in every call."""

from __future__ import annotations

import builtins as python
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from opgen import runtime
from opgen.frozen import replace
from opgen.ir import make
from opgen.ir.builtins import Builtin
from opgen.ir.formula import (
    Binary,
    Call,
    Const,
    Elements,
    Expr,
    If,
    Logic,
    Seq,
    Unary,
    Var,
    located,
    variables,
)
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Branch, Check, Fail, Step, with_formulas, with_nested
from opgen.ir.types import BOOL, DTYPE, INT, STR
from opgen.runtime.errors import FAILURES

_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def fold(program: Program) -> Program:
    known: dict[str, Const] = {}
    steps = tuple(_steps(program.steps, known))
    return Program(steps, {name: _folded(expr, known) for name, expr in program.results.items()})


def _steps(steps: tuple[Step, ...], known: dict[str, Const]) -> Iterator[Step]:
    for step in steps:
        step = with_formulas(step, partial(_folded, known=known))
        match step:
            # A number keeps its name, for the reader. These decide which code there is.
            case Assign(target=target, value=Const() as value) if value.type == target.type:
                if value.type in (BOOL, STR, DTYPE):
                    known[target.name] = value
            case Check(test=Const(value=True)):
                continue
            case Branch(test=Const(value=taken)):
                side = step.then if taken else step.otherwise
                # Later steps would read what a side that fails has not bound.
                if not any(isinstance(inner, Fail) for inner in side):
                    yield from _steps(side, known)
                    continue
        yield with_nested(step, lambda inner: _steps(inner, dict(known)))


def _folded(expr: Expr, known: Mapping[str, Const]) -> Expr:
    if isinstance(expr, Var):
        return replace(known[expr.name], span=expr.span) if expr.name in known else expr
    if not (parts := expr.children()):
        return expr
    folded = [_folded(part, known) for part in parts]
    if any(map(operator.is_not, folded, parts)):
        expr = make.rebuilt(expr, folded)
    return located(simplified(expr), expr.span)


def simplified(expr: Expr) -> Expr:
    match expr:
        case If(test=Const(value=taken)):
            return expr.then if taken else expr.otherwise
        case Logic(op=op, left=Const() as left, right=right):
            return make.logic(op, left, right)
        case Logic(op=op, left=left, right=Const() as right):
            return left if right.value == (op == "and") else right if left.total else expr
        case Unary(op=op):
            return _evaluated(expr, operator.not_ if op == "not" else operator.neg)
        case Binary(op=op) if op in _OPERATORS:
            return _evaluated(expr, _OPERATORS[op])
        case Call(builtin=builtin) if builtin.exact:
            return _evaluated(expr, meaning(builtin))
        case Elements():
            return _without_unread_lets(expr)
    return expr


def meaning(builtin: Builtin) -> Callable[..., Any]:
    """The function that generated Python calls, which is Python's own if the runtime has none."""
    name = str(builtin.function)
    return getattr(runtime, name, None) or getattr(python, name)  # type: ignore[no-any-return]


def _evaluated(expr: Expr, function: Callable[..., Any]) -> Expr:
    """A formula that fails stays, to fail in the calls that reach it."""
    if expr.type not in (INT, BOOL) or not all(map(_is_literal, expr.children())):
        return expr
    try:
        value = function(*map(_value, expr.children()))
    except FAILURES:
        return expr
    fits = type(value) is (int if expr.type == INT else bool) and -(2**63) <= value < 2**63
    return make.const(value) if fits else expr


def _is_literal(expr: Expr) -> bool:
    return all(map(_is_literal, expr.items)) if isinstance(expr, Seq) else isinstance(expr, Const)


def _value(literal: Expr) -> Any:
    return literal.value if isinstance(literal, Const) else tuple(map(_value, literal.children()))


def _without_unread_lets(value: Elements) -> Elements:
    read, kept = variables(value.formula), []
    for target, formula in reversed(value.lets):
        if target.name in read:
            kept.append((target, formula))
            read |= variables(formula)
    return value if len(kept) == len(value.lets) else replace(value, lets=(*kept[::-1],))
