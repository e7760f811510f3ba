"""Proves the ops of a spec folder, each file within limits and only if it has changed."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from typing import NamedTuple

from opgen import cache
from opgen.build.resource_limits import Limit, Progress, run_limited
from opgen.build.selection import Selection
from opgen.build.units import Unit, chosen_units, find_units, reported
from opgen.diagnostics import Diagnostic
from opgen.fingerprint import digest
from opgen.prover.proving import Outcome, prove_version, prover_key, with_idle_warnings
from opgen.prover.results import Proof

# The solver's work is counted. This only ends a version on which z3 fails to count.
MOST_SECONDS = 300


class Report(NamedTuple):
    proofs: list[Proof]
    # The mistakes of specs that do not compile.
    mistakes: list[Diagnostic]


def prove_specs(selection: Selection, rank: int, progress: Progress) -> Report:
    report = Report([], [])
    units = find_units(selection, report.mistakes)
    if selection.patterns:
        units = chosen_units(selection, {unit: unit.declared for unit in units})
    keys = {unit: _key(unit, selection, rank) for unit in units}
    stored = {unit: cache.load(key) for unit, key in keys.items()}
    fresh = run_limited(
        [unit for unit in units if stored[unit] is None],
        lambda unit: _prove_file(unit, selection, rank, keys[unit]),
        progress,
    )
    for unit in units:
        proofs, mistakes = fresh[unit] if unit in fresh else (pickle.loads(stored[unit]), [])
        report.proofs.extend(proofs)
        report.mistakes.extend(mistakes)
    return report


def _key(unit: Unit, selection: Selection, rank: int) -> str:
    return digest(prover_key(), unit.content_key, unit.shown, repr((rank, selection.patterns)))


def _prove_file(
    unit: Unit, selection: Selection, rank: int, key: str
) -> Iterator[Proof | Diagnostic | Limit]:
    problems: list[Diagnostic] = []
    outcomes: list[Outcome] = []
    every = unit.compile(problems)
    ops = [op for op in every if selection.has_op(op.namespace, op.name)]
    for op in ops:
        for rule in op.rules:
            yield Limit(MOST_SECONDS)
            with reported(problems, unit.shown):
                outcomes.append(prove_version(op, rule, rank))
    proofs = list(with_idle_warnings(outcomes))
    errors = [problem for problem in problems if problem.severity == "error"]
    if not errors:
        cache.store(key, pickle.dumps(proofs))
    yield from errors
    yield from proofs
