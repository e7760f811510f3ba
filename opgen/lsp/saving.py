"""The checks that are too slow for a keystroke: examples, the search for faults, and proofs."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from opgen.build.resource_limits import Limit, run_limited
from opgen.build.units import Unit, has_errors, name_clashes
from opgen.check.checker import run_checks
from opgen.diagnostics import Diagnostic
from opgen.lsp.workspace import Analysis
from opgen.naming import module_name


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
    return []


def _limited(unit: Unit, work: Callable[[], Iterable[Diagnostic | Limit]]) -> list[Diagnostic]:
    return run_limited([unit], lambda _: work())[unit][1]
