"""Reads an input's value once, where the steps would otherwise spell it out many times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from opgen.ir import make
from opgen.ir.formula import (
    VALUE_READERS,
    Call,
    Elements,
    Expr,
    Param,
    variables,
    with_children,
)
from opgen.ir.passes.prune import assigned
from opgen.ir.steps import Assign, Step, all_steps, formulas, with_formulas


def share_values(steps: Sequence[Step], fresh: Callable[[str], str]) -> list[Step]:
    result = list(steps)
    counts = Counter(read for step in result for read in _reads(step))
    for read, count in counts.items():
        first = next(i for i, step in enumerate(result) if read in _reads(step))
        # What is known of the shape must be settled by then, as it tells the value's length.
        if count > 1 and not variables(read) & assigned(result[first:]).keys():
            local = make.var(fresh(f"{getattr(read.args[0], 'name', '')}_value"), read.type)

            def shared(expr: Expr, read: Expr = read, local: Expr = local) -> Expr:
                if expr == read:
                    return local
                if isinstance(expr, Elements) or not expr.children():
                    return expr
                return with_children(expr, [shared(child) for child in expr.children()])

            result[first:] = [
                Assign(local, read),
                *(with_formulas(s, shared) for s in result[first:]),
            ]
    return result


def _reads(step: Step) -> list[Call]:
    """Where a step reads the whole value of an input that is sure to be there."""
    found = []
    pending = [formula for part in all_steps([step]) for formula in formulas(part)]
    while pending:
        expr = pending.pop()
        if isinstance(expr, Call) and expr.function in VALUE_READERS and expr.function != "at":
            if isinstance(expr.args[0], Param) and expr.args[0].total:
                found.append(expr)
        elif not isinstance(expr, Elements):
            pending += expr.children()
    return found
