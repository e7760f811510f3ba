"""Writes the module that describes an op to the tests: its parameters, checks, cases and kernel."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from opgen.compiler.reference import kernel_of
from opgen.compiler.sample import hints_of
from opgen.ir.formula import Const, Expr, Param, walk
from opgen.ir.passes.prune import prune
from opgen.ir.rule import Attribute, Input, Op, Program, Rule
from opgen.ir.steps import Check, Fail, Unpack, all_steps, formulas
from opgen.ir.types import STR
from opgen.ir.value_flow import ValueFlow
from opgen.naming import function_name, module_name, python_name
from opgen.spec.model import Deviation, ExampleTensor
from opgen.targets.layout import render
from opgen.targets.python import import_statement
from opgen.targets.python.literals import string_body
from opgen.targets.templating import render_template
from opgen.targets.tests.claims import ClaimWriter, case_tests, without_lessons
from opgen.targets.tests.values import Code, Record, one_line, tensor_parts

_TEMPLATE = Path(__file__).parent / "templates" / "description.py.jinja"
_MOST_CONSTANTS = 24


def version_name(op: Op, rule: Rule) -> str:
    return "OP" if rule is op.rules[-1] else f"OP_V{rule.since}"


def description_source(
    op: Op, runtime: str = "opinfer._runtime", model: str = "...model", functions: bool = True
) -> str:
    """Without `functions`, the op's own are not imported: whoever runs it must supply them."""
    writer = _Writer(op)
    versions = [writer.version(rule) for rule in reversed(op.rules)]
    names = writer.claims.names
    own = f"opinfer.{python_name(op.namespace)}.{module_name(op.name)}"
    imports = {
        runtime: names.imports(from_builtins=False),
        own: sorted(writer.functions) * functions,
    }
    return render_template(
        _TEMPLATE,
        op=op.full_name,
        source=string_body(op.path),
        builtins=names.imports(from_builtins=True),
        imports=[import_statement(module, used) for module, used in imports.items() if used],
        model=import_statement(model, sorted(writer.classes)),
        constants=writer.claims.constants,
        definitions=[*writer.claims.helpers, *writer.claims.definitions],
        versions=versions,
    )


class _Writer:
    def __init__(self, op: Op) -> None:
        self.op = op
        self.claims = ClaimWriter(op)
        self.functions: set[str] = set()
        self.classes: set[str] = set()

    def record(self, name: str, /, *args: Any, **keywords: Any) -> Record:
        """Keywords that say nothing are left out."""
        self.classes.add(name)
        stated = {k: v for k, v in keywords.items() if v or k == "default"}
        return Record(name, *args, **stated)

    def function(self, verb: str, rule: Rule) -> Code:
        name = function_name(verb, self.op.name, None if rule is self.op.rules[-1] else rule.since)
        self.functions.add(name)
        return Code(name)

    def version(self, rule: Rule) -> str:
        hints, parts = hints_of(rule), _parts(rule)
        results = [formula for y in rule.outputs for formula in (y.shape, y.dtype)]
        read = ValueFlow(prune(rule.steps, results, set())).read_by(results)
        used = {x.dtypes for x in rule.inputs}
        description = self.record(
            "Op",
            self.op.full_name,
            self.function("infer", rule),
            path=self.op.path,
            line=_line_of(self.op, rule),
            since=rule.since != 1 and rule.since,
            inputs=[self.input(rule, x, read) for x in rule.inputs],
            attrs=[self.attr(a, _words(rule, parts, a)) for a in rule.attrs] + self.counts(rule),
            outputs=[
                self.record("Output", y.name, optional=y.optional, variadic=y.variadic)
                for y in rule.outputs
            ],
            dtypes={
                key: " ".join(dtypes) for key, dtypes in rule.dtype_sets.items() if key in used
            },
            checks=self.checks(rule),
            cases=self.cases(rule),
            ensure=[
                self.record(
                    "Claim",
                    text.span.line,
                    one_line(text),
                    self.ask("promise", rule, rule.ensure, text),
                )
                for text in rule.spec.ensure
            ],
            constants=_constants(parts),
            sample={key: list(map(self.value, choices)) for key, choices in hints.items()},
            kernel=self.kernel(rule),
            export=rule.export and self.function("export", rule),
        )
        return render([f"{version_name(self.op, rule)} = ", description.doc])

    def keyword(self, name: str) -> str | None:
        local = self.claims.names.local(name)
        return None if local == name else local

    def input(self, rule: Rule, x: Input, read: set[str]) -> Record:
        reference = rule.spec.reference
        deviations = (*reference.wrong, *reference.lenient) if reference else ()
        claims = [*rule.spec.ensure, *(deviation.when or "" for deviation in deviations)]
        is_read = x.name in read or f"{x.name}.value" in rule.spec.sample
        is_passed = x.value_read or any(f"{x.name}.value" in text for text in claims)
        return self.record(
            "Input",
            x.name,
            *filter(None, [x.dtypes]),
            optional=x.optional,
            variadic=x.variadic,
            value_read=is_read,
            value_passed=is_passed and not is_read,
            keyword=self.keyword(x.name),
        )

    def value(self, value: Any) -> Any:
        if not isinstance(value, ExampleTensor):
            return value
        return Record(self.claims.names.use("Tensor"), **{"shape": None} | tensor_parts(value))

    def attr(self, attr: Attribute, words: list[str]) -> Record:
        return self.record(
            "Attr",
            attr.name,
            attr.kind,
            required=attr.default is None and not attr.optional,
            default=self.value(attr.default),
            choices=attr.choices and list(attr.choices),
            words=words,
            keyword=self.keyword(attr.name),
        )

    def counts(self, rule: Rule) -> list[Record]:
        records = []
        if rule.counts_outputs:
            most = len(rule.outputs) + 3 * rule.outputs[-1].variadic
            choices = list(range(1, most + 1))
            records.append(self.record("Attr", "output_count", "int", choices=choices))
        if len(rule.opsets) > 1:
            opsets = list(rule.opsets)
            records.append(self.record("Attr", "opset", "int", default=opsets[-1], choices=opsets))
        return records

    def checks(self, rule: Rule) -> list[Record | None]:
        return [
            None
            if isinstance(step, Fail)
            else self.record("Check", step.failure.span.line, one_line(step.failure.rule))
            for step in all_steps(rule.steps)
            if isinstance(step, Check | Unpack | Fail)
        ]

    def cases(self, rule: Rule) -> list[Record]:
        return [
            self.record(
                "Claim",
                case.span.line,
                one_line(case.when or "otherwise"),
                Code(self.claims.claim(f"_case_{number}", rule, steps, test)),
            )
            for number, (case, steps, test) in enumerate(case_tests(rule), 1)
        ]

    def ask(self, what: str, rule: Rule, program: Program, text: str) -> Code:
        results = dict(program.results)
        name = f"_{what}_{list(results).index(text) + 1}"
        return Code(self.claims.claim(name, rule, program.steps, results[text]))

    def kernel(self, rule: Rule) -> Record | None:
        program = replace(rule.deviations, steps=without_lessons(rule.deviations.steps))

        def deviation(stated: Deviation) -> Record:
            when = stated.when and self.ask("deviation", rule, program, stated.when)
            text = stated.rule and one_line(stated.rule)
            reason = one_line(stated.reason)
            return self.record("Deviation", reason, when=when, rule=text, error=stated.error)

        kernel = kernel_of(self.op, rule)
        return kernel and self.record(
            "Kernel",
            kernel.name,
            folder=kernel.folder and str(kernel.folder),
            wrong=list(map(deviation, kernel.wrong)),
            lenient=list(map(deviation, kernel.lenient)),
        )


def _line_of(op: Op, rule: Rule) -> int:
    return next(name for name in rule.spec.op if name == op.name).span.line


def _parts(rule: Rule) -> list[Expr]:
    exprs = [formula for step in all_steps(rule.steps) for formula in formulas(step)]
    exprs += [function.body for function in rule.functions]
    return [part for expr in exprs for part in walk(expr)]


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
        settled = {choice for other in rule.attrs for choice in other.choices or ()}
        settled |= {y.name for y in rule.outputs}
        strings = (part.value for part in parts if isinstance(part, Const) and part.type == STR)
        found += [string for string in strings if string not in settled]
    return list(dict.fromkeys(found))[:_MOST_CONSTANTS]
