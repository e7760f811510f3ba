"""Finds every mistake and likely slip in a selection of specs."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from opgen.build.planner import Progress
from opgen.build.selection import Selection
from opgen.build.units import chosen_units, find_units, name_clashes, reported
from opgen.check.examples import run_examples
from opgen.check.search import search_faults
from opgen.diagnostics import Diagnostic, in_order
from opgen.ir.rule import Op
from opgen.spec.limits import MAX_SEARCH_SECONDS
from opgen.targets.python import module_source


@dataclass
class Findings:
    ops: int = 0
    examples: int = 0
    diagnostics: list[Diagnostic] = field(default_factory=list)


def check_specs(selection: Selection, progress: Progress) -> Findings:
    findings = Findings()
    problems: list[Diagnostic] = []
    units = find_units(selection, problems)
    if selection.patterns:
        units = chosen_units(selection, {unit: unit.declared for unit in units})
    for done, unit in enumerate(units):
        progress(done, len(units), unit.relative)
        own: list[Diagnostic] = []
        ops = [op for op in unit.compile(own) if selection.has_op(op.namespace, op.name)]
        is_whole = all(problem.severity != "error" for problem in own)
        findings.ops += len(ops)
        findings.examples += sum(len(rule.spec.examples) for op in ops for rule in op.rules)
        for op in ops:
            with reported(own, op.span.source.path, runs_op=True):
                own += run_examples(op, _functions(op))
        # The ops of a family share their rules, and so what a search finds in them.
        for op in {tuple(map(id, op.rules)): op for op in ops if is_whole}.values():
            if all(problem.span.source.text for problem in own):  # else the file hit a limit
                with reported(own, op.span.source.path, seconds=MAX_SEARCH_SECONDS, runs_op=True):
                    own += search_faults(op)
        problems += own
    problems += name_clashes((unit, name) for unit in units for name in unit.declared)
    findings.diagnostics = in_order(problems)
    return findings


def _functions(op: Op) -> dict[str, Any]:
    module: dict[str, Any] = {"__name__": op.full_name}
    exec(compile(module_source(op), f"<{op.full_name}>", "exec"), module)
    return module
