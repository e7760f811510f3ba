"""The names that a program uses, and new ones that differ from them."""

from __future__ import annotations

from collections.abc import Container
from itertools import chain

from opgen.ir.formula import Apply, Comprehension, Elements, Given, Param, functions_in, walk
from opgen.ir.rule import Program, once_for_each
from opgen.ir.steps import assigned


@once_for_each
def names_in(program: Program) -> frozenset[str]:
    """Its locals and loop variables, the parameters that it reads, and those of its functions."""
    functions = functions_in(part for part in program.parts if type(part) is Apply)
    names = {*assigned(program.steps), *(p.name for f in functions for p in f.params)}
    for part in chain(program.parts, *(walk(function.body) for function in functions)):
        if type(part) is Param or type(part) is Given:
            names.add(part.name)
        elif type(part) is Comprehension:
            names.update(target.name for target in part.targets)
        elif type(part) is Elements:
            names.update(target.name for target, _ in part.lets)
    return frozenset(names)


def unused(base: str, taken: Container[str]) -> str:
    name, count = base, 1
    while name in taken:
        count += 1
        name = f"{base}{'_' * base[-1].isdigit()}{count}"
    return name
