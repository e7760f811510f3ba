"""Copies of a formula. Each copy of an `unknown()` that is written in it is a dim of its own."""

from __future__ import annotations

from opgen.compiler.scope import Scope
from opgen.ir import builtins, make
from opgen.ir.formula import Expr, functions_in, walk
from opgen.ir.types import SHAPE, seq


def _makes_a_dim(expr: Expr) -> bool:
    bodies = [expr, *(function.body for function in functions_in([expr]))]
    return any(make.is_call(part, builtins.UNKNOWN_DIM) for body in bodies for part in walk(body))


def _for_each(expr: Expr, turns: Expr, scope: Scope) -> Expr:
    return make.comprehension(expr, [make.item_of(turns, scope.context.fresh("turn"))], [turns])


def filled(item: Expr, count: Expr, scope: Scope) -> Expr:
    if not _makes_a_dim(item):
        return make.call(builtins.FILL, seq(item.type), item, count)
    return _for_each(item, make.call(builtins.FILL, SHAPE, make.const(0), count), scope)


def repeated(items: Expr, count: Expr, scope: Scope) -> Expr:
    if not _makes_a_dim(items):
        return make.call(builtins.REPEAT, items.type, items, count)
    turns = make.call(builtins.REPEAT, SHAPE, make.ints(make.const(0)), count)
    return make.call(builtins.FLATTEN, items.type, _for_each(items, turns, scope))
