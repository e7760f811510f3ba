"""The checks that are too slow for a keystroke: examples, the search for faults, and proofs."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable, Iterable, Iterator

from opgen import prover
from opgen.build.resource_limits import Limit, run_limited
from opgen.build.units import Unit, has_errors, name_clashes, reported
from opgen.check.checker import run_checks
from opgen.diagnostics import Diagnostic
from opgen.lsp.workspace import Analysis
from opgen.naming import module_name

# For a whole file. An edit ends a proof sooner.
_PROOF_SECONDS = 300


def check(analysis: Analysis) -> list[Diagnostic]:
    """What `opgen check` adds to the compiler's diagnostics."""
    unit, space = analysis.unit, analysis.unit.space
    modules = {module_name(name) for name in unit.declared}
    alike = {
        it for word, its in space.by_word.items() if module_name(word) in modules for it in its
    }
    others = [Unit(it, space) for it in space.folder.specs if space.open(it) in alike]
    units = [*(other for other in others if other.shown != unit.shown), unit]
    clashes = name_clashes((it, name) for it in units for name in it.declared)
    is_sound = not has_errors(analysis.diagnostics)
    return [*clashes, *_limited(unit, lambda: run_checks(analysis.ops, unit.shown, is_sound))]


def prove(analysis: Analysis) -> list[Diagnostic]:
    """What `opgen prove` reports, where z3 is installed."""
    if not importlib.util.find_spec("z3") or has_errors(analysis.diagnostics):
        return []

    def work() -> Iterator[Diagnostic | Limit]:
        yield Limit(_PROOF_SECONDS)
        found: list[Diagnostic] = []
        with reported(found, analysis.unit.shown):
            found += prover.diagnostics(analysis.ops)
        yield from found

    return _limited(analysis.unit, work)


def _limited(unit: Unit, work: Callable[[], Iterable[Diagnostic | Limit]]) -> list[Diagnostic]:
    return run_limited([unit], lambda _: work())[unit][1]
