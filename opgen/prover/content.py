"""What a rule says, apart from where it says it and what it is called."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from opgen.fingerprint import digest
from opgen.ir.formula import Elements, Expr, functions_in, walk
from opgen.ir.passes.prune import prune, without_checks
from opgen.ir.printer import show, show_formula
from opgen.ir.rule import Program
from opgen.ir.steps import Refusing, Step, rewritten
from opgen.runtime.signature import Signature


def parts_of(formulas: list[Expr]) -> Iterator[Expr]:
    """All that the formulas hold, with the bodies of the functions that they call."""
    for formula in [*formulas, *(function.body for function in functions_in(formulas))]:
        yield from walk(formula)


def program_key(program: Program) -> str:
    formulas = program.formulas()
    functions = [
        f"{it.name} {[param.name for param in it.params]} {show_formula(it.body)}"
        for it in functions_in(formulas)
    ]
    # The printer writes a local as it does the parameter of the same name.
    kinds = " ".join(type(part).__name__ for part in parts_of(formulas))
    return digest(show(program), kinds, *functions, *value_ranges(program))


def value_ranges(program: Program) -> list[str]:
    parts = (it for it in parts_of(program.formulas()) if isinstance(it, Elements))
    return [show_formula(it.value_range) for it in parts if it.value_range]


def value_keys(program: Program) -> list[str]:
    """For each output that states its elements, all that goes into them."""
    keys = []
    for at, (name, result) in enumerate(program.results.items()):
        if name.endswith(".value"):
            own = prune(without_checks(Program(program.steps, {str(at): result})), checks=False)
            if any(isinstance(part, Elements) for part in parts_of(own.formulas())):
                keys.append(program_key(replace(own, steps=rewritten(own.steps, _unnumbered))))
    return keys


def _unnumbered(step: Step) -> Step:
    """A check that is added or dropped shifts the numbers of the later ones."""
    return (
        replace(step, failure=replace(step.failure, id=0)) if isinstance(step, Refusing) else step
    )


def signature_key(signature: Signature) -> str:
    parameters: list[Any] = [*signature.inputs, *signature.attrs, *signature.outputs]
    return digest(
        *(repr(it._replace(doc="")) for it in parameters),
        repr(signature.dtypes),
        repr((signature.opsets, signature.order)),
    )
