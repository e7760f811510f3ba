"""Runs a spec's examples on the function that the Python target generates for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from opgen.diagnostics import Diagnostic
from opgen.ir.rule import Op
from opgen.naming import function_name
from opgen.testing.examples import Example, problems


def run_examples(op: Op, module: Mapping[str, Any]) -> Iterator[Diagnostic]:
    """`module` holds the op's generated functions."""
    for rule in op.rules:
        since = rule.since if len(op.rules) > 1 else None
        infer, export = (function_name(verb, op.name, since) for verb in ("infer", "export"))
        for stated in rule.spec.examples:
            spans = {str(name): name.span for name in stated.outputs}
            example = Example(**stated.plain())
            for problem in problems(op.name, module[infer], module.get(export), example):
                span = spans.get(problem.output or "", stated.span)
                yield Diagnostic(span, problem.message, problem.help)
