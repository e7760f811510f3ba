"""Writes an op's pytest module: for each version, the tests of its spec and of generated code."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from opgen.compiler.reference import kernel_of
from opgen.ir.formula import Elements
from opgen.ir.passes import lower
from opgen.ir.rule import Op, Rule
from opgen.ir.steps import Assign, BindDtype
from opgen.naming import module_name, python_name
from opgen.spec.reference import Deviation
from opgen.targets.layout import render
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.python.literals import string_body
from opgen.targets.python.names import import_statement
from opgen.targets.python.records import Record, written
from opgen.targets.templating import render_template
from opgen.targets.tests.description import version_name

_TEMPLATE = Path(__file__).parent / "templates" / "test_op.py.jinja"


def suite_source(op: Op, package: str = DEFAULT_PACKAGE) -> str:
    versions = [_version(op, rule) for rule in reversed(op.rules)]
    has_examples = any(version["examples"] for version in versions)
    support = ["any_calls", "properties", "valid_calls", *["Example"] * has_examples]
    support += ["nearly_valid_calls"] * any(version["refuses"] for version in versions)
    module = f"{package}_testing.ops.{python_name(op.namespace)}.{module_name(op.name)}"
    names = [version["op"] for version in versions]
    return render_template(
        _TEMPLATE,
        op=op.full_name,
        source=string_body(op.path),
        has_examples=has_examples,
        imports=[import_statement(f"{package}_testing", support), import_statement(module, names)],
        versions=versions,
    )


def _version(op: Op, rule: Rule) -> dict[str, Any]:
    kernel = kernel_of(op, rule)
    suffix = "" if rule is op.rules[-1] else f"V{rule.since}"
    examples = [Record("Example", **example.plain()) for example in rule.spec.examples]
    name = f"EXAMPLES{'_' * bool(suffix)}{suffix}"
    return {
        "op": version_name(op, rule),
        "suffix": suffix,
        "subject": f" from opset {rule.since} on" * (len(op.rules) > 1),
        "examples": examples and name,
        "definition": examples and render([f"{name} = ", written(examples)]),
        "ensure": bool(rule.spec.ensure),
        "agrees": kernel and not _always(kernel.wrong),
        "refuses": kernel and not _always(kernel.lenient) and _can_refuse(rule),
        "explicit": op.settings.explicit_errors and _can_refuse(rule),
    }


def _always(deviations: tuple[Deviation, ...]) -> bool:
    return any(
        not (deviation.when or deviation.rule or deviation.error) for deviation in deviations
    )


def _can_refuse(rule: Rule) -> bool:
    """For anything but a dtype."""
    program = lower(rule.infer)
    return not all(
        isinstance(step, BindDtype)
        or (isinstance(step, Assign) and (step.value.total or isinstance(step.value, Elements)))
        for step in program.steps
    ) or any(not program.output(y.name)[0].total for y in rule.signature.outputs)
