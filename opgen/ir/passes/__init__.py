"""Each pass turns a program into one that gives the same results."""

from __future__ import annotations

import functools

from opgen.ir.passes.fold import fold
from opgen.ir.passes.prune import prune, without_checks
from opgen.ir.passes.refine import refine
from opgen.ir.passes.share import share
from opgen.ir.rule import Program


@functools.lru_cache(maxsize=64)
def lower(program: Program) -> Program:
    """A core program as the targets write it, for arguments that may be unknown or symbolic."""
    return share(prune(refine(fold(program))))


@functools.lru_cache(maxsize=64)
def lower_unchecked(program: Program) -> Program:
    """Only what the results need, so that they can be asked of a call that the rule refuses."""
    return prune(refine(fold(without_checks(program))), checks=False)
