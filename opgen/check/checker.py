"""Finds every mistake and likely slip in a selection of specs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.build.resource_limits import Limit, Progress, run_limited
from opgen.build.selection import Selection
from opgen.build.units import Unit, chosen_units, find_units, has_errors, name_clashes, reported
from opgen.catalog.definition import Definition
from opgen.check.examples import run_examples
from opgen.check.search import search_faults
from opgen.diagnostics import Diagnostic, in_order
from opgen.ir.rule import Op
from opgen.spec.limits import MAX_MEGABYTES, MAX_SEARCH_SECONDS, MAX_SECONDS


@dataclass
class Findings:
    ops: int
    examples: int
    diagnostics: list[Diagnostic]


def check_specs(selection: Selection, progress: Progress) -> Findings:
    problems: list[Diagnostic] = []
    units = find_units(selection, problems)
    if selection.patterns:
        units = chosen_units(selection, {unit: unit.declared for unit in units})
    examples: list[int] = []
    for counts, found in run_limited(
        units, lambda unit: _check(unit, selection), progress
    ).values():
        examples += counts
        problems += found
    problems += name_clashes((unit, name) for unit in units for name in unit.declared)
    return Findings(len(examples), sum(examples), in_order(problems))


def _check(unit: Unit, selection: Selection) -> Iterator[int | Diagnostic | Limit]:
    """The numbers are those of each op's examples."""
    problems: list[Diagnostic] = []
    ops = [op for op in unit.compile(problems) if selection.has_op(op.namespace, op.name)]
    yield from problems
    yield from (sum(len(rule.spec.examples) for rule in op.rules) for op in ops)
    yield from run_checks(ops, unit.shown, search=not has_errors(problems))


def run_checks(ops: list[Op], shown: str, search: bool) -> Iterator[Diagnostic | Limit]:
    """The examples of a file's compiled ops and the search for faults, for `run_limited`."""
    steps = [(_run_examples, op, MAX_SECONDS) for op in ops]
    if search:
        # The ops of a family share their rules, and so what a search finds in them.
        distinct = {tuple(map(id, op.rules)): op for op in ops}
        steps += [(search_faults, op, MAX_SEARCH_SECONDS) for op in distinct.values()]
    for step, op, seconds in steps:
        yield Limit(seconds, MAX_MEGABYTES)
        found: list[Diagnostic] = []
        with reported(found, shown):
            found += step(op)
        yield from found


def _run_examples(op: Op) -> list[Diagnostic]:
    return list(run_examples(op, Definition.of(op).module))
