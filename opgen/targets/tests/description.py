"""Writes the module that describes an op to the tests: its parameters, checks, cases and kernel."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

from opgen.compiler.reference import kernel_of
from opgen.compiler.sample import hints_of
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Expr, Param, functions_in, walk
from opgen.ir.passes import lower, lower_unchecked
from opgen.ir.passes.prune import prune
from opgen.ir.rule import Claim, Op, Program, Rule
from opgen.ir.steps import Check, Unpack, all_steps
from opgen.ir.types import STR
from opgen.ir.value_flow import ValueFlow
from opgen.naming import function_name, module_name, python_name
from opgen.runtime.signature import Attribute
from opgen.spec.model import ExampleTensor
from opgen.spec.reference import Deviation
from opgen.targets.layout import render
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.python.literals import string_body
from opgen.targets.python.module import Module
from opgen.targets.python.names import import_statement
from opgen.targets.python.records import Code, Record, one_line
from opgen.targets.templating import render_template
from opgen.targets.tests.claims import write_claim
from opgen.targets.tests.probes import Probes

_TEMPLATE = Path(__file__).parent / "templates" / "description.py.jinja"
_MOST_CONSTANTS = 24


def version_name(op: Op, rule: Rule) -> str:
    return "OP" if rule is op.rules[-1] else f"OP_V{rule.since}"


class Description:
    """Outside the generated package, whoever runs its source must supply the op's functions."""

    def __init__(self, op: Op, in_package: bool) -> None:
        self.op = op
        self.in_package = in_package
        self.functions: set[str] = set()
        self.classes = {"Probe"}
        signatures = {r.signature: f"{self.function('infer', r)}.signature" for r in op.rules}
        claims = [c.program for r in op.rules for c in (*r.cases, *r.ensure, *r.deviations)]
        programs = [p for rule in op.rules for p in (rule.infer, lower(rule.infer))]
        self.module = Module(signatures, [*programs, *(Program((), p.results) for p in claims)])
        self.probes = Probes(self.module, blames=not in_package)
        self.versions = [self.version(rule) for rule in reversed(op.rules)]

    def source(self, package: str = DEFAULT_PACKAGE) -> str:
        op, module, in_package = self.op, self.module, self.in_package
        runtime = f"{package}._runtime" if in_package else "opgen.runtime"
        own = f"{package}.{python_name(op.namespace)}.{module_name(op.name)}"
        imports = {
            runtime: module.names.imports(from_builtins=False),
            own: sorted(self.functions) * in_package,
        }
        model = "...model" if in_package else "opgen.testing.model"
        return render_template(
            _TEMPLATE,
            op=op.full_name,
            source=string_body(op.path),
            builtins=module.names.imports(from_builtins=True),
            imports=[import_statement(name, used) for name, used in imports.items() if used],
            model=import_statement(model, sorted(self.classes)),
            constants=[*module.constants, f"{self.probes.name} = Probe()"],
            definitions=[*module.helpers, *module.definitions],
            versions=self.versions,
        )

    def record(self, name: str, /, *args: Any, **keywords: Any) -> Record:
        """Keywords that say nothing are left out."""
        self.classes.add(name)
        return Record(name, *args, **{key: value for key, value in keywords.items() if value})

    def function(self, verb: str, rule: Rule) -> Code:
        name = function_name(verb, self.op.name, None if rule is self.op.rules[-1] else rule.since)
        self.functions.add(name)
        return Code(name)

    def version(self, rule: Rule) -> str:
        program, name = lower(rule.infer), version_name(self.op, rule)
        exprs = program.formulas()
        exprs += [function.body for function in functions_in(exprs)]
        parts = [part for expr in exprs for part in walk(expr)]
        drawn, passed = _values(rule)
        spreading = {attr.name for attr in rule.signature.attrs if attr.spreads}
        description = self.record(
            "Op",
            self.op.full_name,
            self.function("infer", rule),
            path=self.op.path,
            line=_line_of(self.op, rule),
            probed=Code(self.probes.write(f"_probed{name[2:].lower()}", rule)),
            probe=Code(self.probes.name),
            checks=[
                self.record("Check", it.id, it.span.line, one_line(it.rule))
                for step in all_steps(program.steps)
                if isinstance(step, Check | Unpack)
                for it in [step.failure]
            ],
            cases=[self.claim(f"_case_{n}", rule, c) for n, c in enumerate(rule.cases, 1)],
            ensure=[self.claim(f"_promise_{n}", rule, c) for n, c in enumerate(rule.ensure, 1)],
            drawn_values=drawn,
            passed_values=passed,
            numbers=_numbers(rule, parts),
            sized=[str(name) for name, a in rule.spec.attrs.items() if a.len and name in spreading],
            constants=_constants(parts),
            words={a.name: w for a in rule.signature.attrs if (w := _words(rule, parts, a))},
            sample={key: list(map(self.value, hints)) for key, hints in hints_of(rule).items()},
            kernel=self.kernel(rule),
            export=rule.export and self.function("export", rule),
            family=len(rule.spec.op) > 1 and f"{self.op.namespace}.{rule.spec.op[0]}",
        )
        return render([f"{name} = ", description.doc])

    def value(self, value: Any) -> Any:
        if not isinstance(value, ExampleTensor):
            return value
        tensor = self.module.names.use_at_top("Tensor")
        return Record(tensor, **value.parts())

    def claim(self, name: str, rule: Rule, claim: Claim) -> Record:
        holds = Code(write_claim(self.module, name, rule.signature, claim))
        return self.record("Claim", claim.text.span.line, one_line(claim.text), holds)

    def kernel(self, rule: Rule) -> Record | None:
        claims = {claim.text: (n, claim) for n, claim in enumerate(rule.deviations, 1)}

        def deviation(stated: Deviation) -> Record:
            when = None
            if stated.when:
                number, claim = claims[stated.when]
                when = Code(write_claim(self.module, f"_deviation_{number}", rule.signature, claim))
            text = stated.rule and one_line(stated.rule)
            reason = one_line(stated.reason)
            return self.record("Deviation", reason, when=when, rule=text, error=stated.error)

        kernel = kernel_of(self.op, rule)
        opsets = [opset for each in self.op.rules for opset in each.signature.opsets]
        return kernel and self.record(
            "Kernel",
            kernel.name,
            folder=kernel.folder and str(kernel.folder),
            wrong=list(map(deviation, kernel.wrong)),
            lenient=list(map(deviation, kernel.lenient)),
            framework=kernel.framework,
            op=kernel.op,
            setup=kernel.setup,
            newest=kernel.framework == "onnxruntime" and opsets == [1],
        )


def _values(rule: Rule) -> tuple[list[str], list[str]]:
    """The inputs whose elements a check, a shape or a dtype reads, and the others that are read."""
    program, inputs = lower(rule.infer), rule.signature.inputs
    results = {key: expr for key, expr in program.results.items() if not key.endswith(".value")}
    read = ValueFlow(prune(Program(program.steps, results))).read
    drawn = [x.name for x in inputs if x.name in read or f"{x.name}.value" in rule.spec.sample]
    claims = (claim.program for claim in (*rule.ensure, *rule.deviations))
    asked = set[str]().union(*(ValueFlow(lower_unchecked(claim)).read for claim in claims))
    passed = [x.name for x in inputs if x.value_read or x.name in asked]
    return drawn, [name for name in passed if name not in drawn]


def _numbers(rule: Rule, parts: list[Expr]) -> list[str]:
    asking = (p for p in parts if make.is_call(p, builtins.PRIORITY_OF, builtins.IS_NUMBER))
    asked = {x.name for call in asking if isinstance(x := call.children()[0], Param)}
    return [x.name for x in rule.signature.inputs if x.name in asked and not x.written]


def _line_of(op: Op, rule: Rule) -> int:
    return next(name for name in rule.spec.op if name == op.name).span.line


def _constants(parts: list[Expr]) -> list[Any]:
    """The numbers that a call may have to hit, besides the small ones."""
    found = [part.value for part in parts if isinstance(part, Const)]
    kept = [
        value
        for value in found
        if (type(value) is int and abs(value) > 4)
        or (type(value) is float and math.isfinite(value))
    ]
    return list({repr(value): value for value in kept}.values())[:_MOST_CONSTANTS]


def _words(rule: Rule, parts: list[Expr], attr: Attribute) -> list[str]:
    """What the spec has of a free string: in valid examples, and in formulas if they read it."""
    if attr.kind not in ("str", "strs") or attr.choices is not None:
        return []
    stated = [e.attrs.get(attr.name, ()) for e in rule.spec.examples if e.error is None]  # type: ignore[call-overload]
    found = [word for each in stated for word in (each if isinstance(each, tuple) else [each])]
    if any(isinstance(part, Param) and part.name == attr.name for part in parts):
        settled = {choice for other in rule.signature.attrs for choice in other.choices or ()}
        settled |= {y.name for y in rule.signature.outputs}
        strings = (part.value for part in parts if isinstance(part, Const) and part.type == STR)
        found += [string for string in strings if string not in settled]
    return list(dict.fromkeys(found))[:_MOST_CONSTANTS]
