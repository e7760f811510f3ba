"""Writes what tests ask of a call: a case applies, a promise holds, a deviation is due."""

from __future__ import annotations

from opgen.ir.formula import Dtypes, Given, Param, walk
from opgen.ir.passes import lower_unchecked
from opgen.ir.rule import Claim
from opgen.ir.steps import BindDtype, all_steps
from opgen.runtime.signature import Signature
from opgen.targets.python.module import Module, write_steps
from opgen.targets.python.statements import StatementWriter


def write_claim(module: Module, name: str, signature: Signature, claim: Claim) -> str:
    """Writes a function that takes the parameters that it reads by name, and returns its name."""
    program = lower_unchecked(claim.program)
    writer = StatementWriter(module.formula_writer(signature))
    write_steps(writer, signature, program)
    writer.line("return ", writer.formulas.standalone(program.results["holds"]))
    parts = [*all_steps(program.steps), *(p for expr in program.formulas() for p in walk(expr))]
    params = [module.names.local(p.name) for p in parts if isinstance(p, Param | Given)]
    reads_sets = any(isinstance(part, Dtypes | BindDtype) for part in parts)
    params += ["opset"] * (reads_sets and signature.takes_opset)
    params.append(f"**{module.names.unused('others')}")
    return module.define_once(name, [*dict.fromkeys(params)], writer.lines, module.definitions)
