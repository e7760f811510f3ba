"""Which operands can fail, and so must be kept in order for C++ to give Python's error."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.ir import builtins, make
from opgen.ir.builtins import Fails
from opgen.ir.formula import Apply, Binary, Call, Comprehension, Const, Expr, Seq, Star, walk
from opgen.ir.types import INT

_ZERO_DIVISOR = "zero divisor"
_PAST_THE_END = "past the end"
_OTHER = "other"


def _own_failure(expr: Expr) -> str | None:
    """How this part can fail once its operands have been evaluated."""
    if expr.total:
        return None
    if isinstance(expr, Call):
        if expr.builtin.fails is Fails.ON_ZERO and all(arg.type == INT for arg in expr.args):
            return None if make.int_value(expr.args[1]) else _ZERO_DIVISOR
        if expr.builtin is builtins.ITEM and isinstance(expr.args[1], Const):
            return _PAST_THE_END
        stand_ins = [make.var("_", arg.type) for arg in expr.args]
        return None if make.call(expr.builtin, expr.type, *stand_ins).total else _OTHER
    if isinstance(expr, Binary) and expr.op in ("/", "//", "%"):
        return None if make.int_value(expr.right) else _ZERO_DIVISOR
    too_long = isinstance(expr, Seq) and any(isinstance(item, Star) for item in expr.items)
    uneven = isinstance(expr, Comprehension) and len(expr.sources) > 1
    return _OTHER if too_long or uneven else None


def failures(expr: Expr) -> set[str]:
    """Unlike `total`, this does not count reading an optional parameter, which is guarded."""
    found: set[str] = set()
    for part in () if expr.total else walk(expr):
        if isinstance(part, Apply):
            found |= failures(part.function.body)
        elif failure := _own_failure(part):
            found.add(failure)
    return found


def must_precede(exprs: Sequence[Expr]) -> int:
    """How many of the first operands must be evaluated ahead of the rest."""
    if sum(not expr.total for expr in exprs) < 2:
        return 0
    failing = {i: found for i, expr in enumerate(exprs) if (found := failures(expr))}
    kinds = set().union(*failing.values())
    one_message = len(kinds) <= 1 and _OTHER not in kinds
    return 0 if one_message else max(failing)
