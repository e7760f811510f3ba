"""Which inputs' values a rule reads, and which of those reach the shape of an output."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.ir import builtins, make
from opgen.ir.formula import Call, Expr, Param, Var, walk
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Branch, ForEach, Step, Unpack
from opgen.ir.types import TENSOR

_REFINEMENTS = builtins.LEARN, builtins.WITH_LENGTH


class ValueFlow:
    def __init__(self, program: Program) -> None:
        # For each local: the inputs whose values it depends on, and the inputs that it may be.
        self.values: dict[str, set[str]] = {}
        self.tensors: dict[str, set[str]] = {}
        # The inputs whose values any formula reads.
        self.read: set[str] = set()
        if any(type(part) is Call and part.builtin.reads_value for part in program.parts):
            self._follow(program.steps, set())
            self.read.update(*(self.reaching(expr, True) for expr in program.formulas()))

    def reaching(self, expr: Expr, lengths_too: bool = False) -> set[str]:
        """The inputs whose values `expr` depends on."""
        found: set[str] = set()
        pending = [expr]
        while pending:
            part = pending.pop()
            if isinstance(part, Var):
                found |= self.values.get(part.name, set())
            elif isinstance(part, Call) and part.builtin.reads_value:
                tensor = part.args[0]
                found |= {tensor.name} if isinstance(tensor, Param) else self._tensors_in(expr)
            elif isinstance(part, Call) and part.builtin is builtins.LENGTH and not lengths_too:
                # The length of a value is told by its tensor's shape.
                if isinstance(part.args[0], Call) and part.args[0].builtin.reads_value:
                    continue
            pending += part.children()
        return found

    def _tensors_in(self, expr: Expr) -> set[str]:
        found: set[str] = set()
        for part in walk(expr):
            if isinstance(part, Param | Var) and TENSOR in (part.type, part.type.item):
                found |= (
                    {part.name} if isinstance(part, Param) else self.tensors.get(part.name, set())
                )
        return found

    def _follow(self, steps: Sequence[Step], deciding: set[str]) -> None:
        for step in steps:
            if isinstance(step, Branch):
                self._follow(step.then + step.otherwise, deciding | self.reaching(step.test))
            elif isinstance(step, ForEach):
                self.tensors[step.target.name] = {step.tensors.name}
                self._follow(step.steps, deciding)
            elif isinstance(step, Unpack):
                for target in filter(None, step.targets):
                    self.values.setdefault(target.name, set()).update(deciding)
            elif isinstance(step, Assign) and not make.is_call(step.value, *_REFINEMENTS):
                name = step.target.name
                self.values.setdefault(name, set()).update(deciding | self.reaching(step.value))
                self.tensors.setdefault(name, set()).update(self._tensors_in(step.value))
