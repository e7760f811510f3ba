"""The names that a program uses, and new ones that differ from them."""

from __future__ import annotations

import functools
from collections.abc import Container

from opgen.ir.formula import Comprehension, Elements, Given, Param, functions_in, walk
from opgen.ir.rule import Program
from opgen.ir.steps import assigned


@functools.lru_cache(maxsize=64)
def names_in(program: Program) -> frozenset[str]:
    """Its locals and loop variables, the parameters that it reads, and those of its functions."""
    exprs = program.formulas()
    functions = functions_in(exprs)
    names = {*assigned(program.steps), *(p.name for f in functions for p in f.params)}
    for expr in (*exprs, *(function.body for function in functions)):
        for part in walk(expr):
            if isinstance(part, Param | Given):
                names.add(part.name)
            elif isinstance(part, Comprehension):
                names.update(target.name for target in part.targets)
            elif isinstance(part, Elements):
                names.update(target.name for target, _ in part.lets)
    return frozenset(names)


def unused(base: str, taken: Container[str]) -> str:
    name, count = base, 1
    while name in taken:
        count += 1
        name = f"{base}{'_' * base[-1].isdigit()}{count}"
    return name
