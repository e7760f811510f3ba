"""Each pass turns a program into one that gives the same results."""

from __future__ import annotations

from opgen.ir.formula import variables
from opgen.ir.passes.fold import fold
from opgen.ir.passes.prune import prune, without_checks
from opgen.ir.passes.refine import refine
from opgen.ir.passes.share import share
from opgen.ir.rule import Program, once_for_each
from opgen.ir.steps import assigned


@once_for_each
def lower(program: Program) -> Program:
    """A core program as the targets write it, for arguments that may be unknown or symbolic."""
    return share(prune(refine(fold(program))))


@once_for_each
def lower_unchecked(program: Program) -> Program:
    """Only what the results need, so that they can be asked of a call that the rule refuses."""
    read = set[str]().union(*map(variables, program.results.values()))
    steps = list(program.steps)
    # Or the test of each case would cost as much as all the cases.
    while steps and read.isdisjoint(assigned(steps[-1:])):
        steps.pop()
    unchecked = without_checks(Program(tuple(steps), program.results))
    return prune(refine(fold(unchecked)), checks=False)
