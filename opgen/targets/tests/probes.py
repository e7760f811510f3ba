"""Writes a rule once more, with calls of a `Probe` that tell the tests what it does in a call.

A check reports under its id. Any other probe reports a site, which is a number for a place in the
spec: where a formula is about to divide or to index, which way it goes, or what shape it gives.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from opgen.diagnostics import Span
from opgen.ir import builtins, make
from opgen.ir.builtins import Fails
from opgen.ir.formula import (
    Binary,
    Call,
    Comprehension,
    Const,
    Elements,
    Expr,
    Function,
    If,
    Logic,
    Var,
    with_children,
)
from opgen.ir.passes import lower
from opgen.ir.rule import Program, Rule
from opgen.ir.steps import Assign, Branch, Check, Step, Unpack, rewritten
from opgen.runtime.signature import Attribute
from opgen.targets.layout import Doc, listed
from opgen.targets.python.formulas import ATOM, FormulaWriter, Written
from opgen.targets.python.module import Module, write_inference
from opgen.targets.python.names import Names
from opgen.targets.python.signature import parameters
from opgen.targets.python.statements import StatementWriter


@dataclass(frozen=True, slots=True)
class _Probed(Expr):
    """`operand`, passed through a method of the probe."""

    method: str
    number: int
    operand: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.operand,)


def _probed(method: str, number: int, operand: Expr) -> Expr:
    return _Probed(operand.type, operand.know, operand.total, method, number, operand)


class Probes:
    """With `blames` they also tell which formula failed, which only `opgen check` asks."""

    def __init__(self, module: Module, blames: bool) -> None:
        self.module = module
        self.blames = blames
        self.name = module.names.fresh("probe")
        # The number of each site.
        self.sites: dict[Span | None, int] = {}

    def write(self, name: str, rule: Rule) -> str:
        """Writes the function, and returns its name."""
        signature, program = rule.signature, lower(rule.infer)
        shapes = [program.output(y.name)[0] for y in signature.outputs]
        shape_locals = {shape.name for shape in shapes if isinstance(shape, Var)}

        def probed(step: Step) -> Step:
            match step:
                case Check(test=test, failure=failure):
                    return replace(step, test=_probed("check", failure.id, test))
                case Branch(test=test):
                    return replace(step, test=self.at("way", test, test))
                case Assign(target=target, value=value) if target.name in shape_locals:
                    if not make.is_call(value, builtins.LEARN, builtins.WITH_LENGTH):
                        return replace(step, value=self.at("shape", value, value))
            return step

        writer = _Statements(self.module.formula_writer(signature, self._formulas), self.name)
        steps = rewritten(program.steps, probed)
        results = {
            key: self.at("shape", it, it) if key.endswith(".shape") and type(it) is not Var else it
            for key, it in program.results.items()
        }
        write_inference(writer, signature, Program(steps, results))
        if any(attr.kind == "tensor" and attr.default for attr in signature.attrs):
            self.module.names.use_at_top("Tensor")
        params = parameters(signature, annotated=False)
        return self.module.define_once(name, params, writer.lines, self.module.definitions)

    def at(self, method: str, place: Expr, operand: Expr) -> Expr:
        if method != "way" and not self.blames:
            return operand
        return _probed(method, self.sites.setdefault(place.span, len(self.sites)), operand)

    def _formulas(
        self, names: Names, dtypes: Callable[[str], str], function: Callable[[Function], str]
    ) -> FormulaWriter:
        return _Formulas(names, dtypes, function, self)


class _Formulas(FormulaWriter):
    def __init__(
        self,
        names: Names,
        dtypes: Callable[[str], str],
        function: Callable[[Function], str],
        probes: Probes,
    ) -> None:
        super().__init__(names, dtypes, function)
        self.probes = probes

    def call(self, function: str, *args: Doc) -> Doc:
        if function in ("tensors", "is_made"):
            return listed(f"{self.probes.name}.{function}(", args, ")")
        return super().call(function, *args)

    def _written(self, expr: Expr) -> Written:
        if isinstance(expr, _Probed):
            args = str(expr.number), self.write(expr.operand)
            return listed(f"{self.probes.name}.{expr.method}(", args, ")"), ATOM
        if found := _operand_to_probe(expr):
            parts = list(expr.children())
            method, at = found
            parts[at] = self.probes.at(method, parts[at] if method == "way" else expr, parts[at])
            expr = with_children(expr, parts)
        return super()._written(expr)


def _operand_to_probe(expr: Expr) -> tuple[str, int] | None:
    match expr:
        case If() | Logic():
            return "way", 0
        case Comprehension(sources=sources, test=test):
            return "way", len(sources) - (test is None)
        case Call(builtin=builtins.CHECKED_DIMS):
            return "shape", 1
        case Binary(op="/" | "//" | "%", right=divisor) if not make.int_value(divisor):
            return "at", 1
        case Call(builtin=builtin, args=args):
            if builtin.fails in (Fails.ON_ZERO, Fails.ON_INDEX) or builtin is builtins.POWER:
                # The last operand that takes any work, so that no other probe comes after it.
                return "at", max(i * (not isinstance(a, Const)) for i, a in enumerate(args))
    return None


class _Statements(StatementWriter):
    def __init__(self, formulas: FormulaWriter, probe: str) -> None:
        super().__init__(formulas)
        self.probe = probe

    def read_attribute(self, attr: Attribute) -> None:
        # The tests pass numbers in the form that the steps work on.
        if attr.choices or attr.kind not in ("int", "ints", "float", "floats", "number"):
            super().read_attribute(attr)

    def match(self, step: Unpack) -> Doc:
        return listed(f"{self.probe}.match(", [str(step.failure.id), super().match(step)], ")")

    def _assign(self, target: Var, value: Expr) -> None:
        if not isinstance(value, Elements):
            super()._assign(target, value)
            return
        super()._assign(target, make.unknown(value.type))
        with self.suite(f"if {self.probe}.computes_values"):
            super()._assign(target, replace(value, value_range=None))
