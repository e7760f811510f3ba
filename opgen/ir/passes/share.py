"""Reads an input's value once, where the steps would otherwise spell it out many times."""

from __future__ import annotations

from collections import Counter
from functools import partial

from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Call, Elements, Expr, Param, variables, with_children
from opgen.ir.names import names_in, unused
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Step, all_steps, assigned, formulas, rewritten, with_formulas


def share(program: Program) -> Program:
    steps = program.steps
    for read, count in Counter(read for step in steps for read in _reads(step)).items():
        first = next(i for i, step in enumerate(steps) if read in _reads(step))
        # What is known of the shape must be settled by then, as it tells the value's length.
        if count > 1 and not variables(read) & assigned(steps[first:]).keys():
            taken = names_in(Program(steps, program.results))
            name = unused(f"{getattr(read.args[0], 'name', '')}_value", taken)
            local = make.var(name, read.type, span=read.span)
            change = partial(with_formulas, change=partial(_shared, read=read, local=local))
            steps = (*steps[:first], Assign(local, read), *rewritten(steps[first:], change))
    return Program(steps, program.results)


def _shared(expr: Expr, read: Expr, local: Expr) -> Expr:
    if expr == read:
        return replace(local, span=expr.span)
    if isinstance(expr, Elements) or not expr.children():
        return expr
    return with_children(expr, [_shared(child, read, local) for child in expr.children()])


def _reads(step: Step) -> list[Call]:
    """Where a step reads the whole value of an input that is sure to be there."""
    found = []
    pending = [formula for part in all_steps([step]) for formula in formulas(part)]
    while pending:
        expr = pending.pop()
        if isinstance(expr, Call) and expr.builtin.reads_value and expr.builtin is not builtins.AT:
            if isinstance(expr.args[0], Param) and expr.args[0].total:
                found.append(expr)
        elif not isinstance(expr, Elements):
            pending += expr.children()
    return found
