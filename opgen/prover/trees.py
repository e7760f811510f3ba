"""Compares the ops of two spec folders or files, at each opset at which either changes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from opgen.build.resource_limits import Limit, Progress, run_limited
from opgen.build.selection import Selection
from opgen.build.units import Unit, find_units, has_errors, reported
from opgen.catalog.library import raise_errors
from opgen.diagnostics import Diagnostic, mistake
from opgen.ir.rule import Op
from opgen.prover.comparing import Version, compare
from opgen.prover.folder import MOST_SECONDS
from opgen.prover.matching import WrongMatch
from opgen.prover.results import Comparison, Comparisons, Verdict

# The file of each op, by its full name.
Index = dict[str, Unit]


def _index(selection: Selection, problems: list[Diagnostic]) -> Index:
    found: Index = {}
    for unit in find_units(selection, problems):
        if not unit.declared:
            unit.compile(problems)
        found |= {f"{unit.namespace}.{name}": unit for name in unit.declared}
    return found


def compare_specs(
    first: Selection,
    second: Selection,
    rank: int,
    match: Mapping[str, str],
    progress: Progress = lambda done, total, name: None,
) -> Comparisons:
    """Raises SpecError if a file that has changed does not compile."""
    problems: list[Diagnostic] = []
    left, right = _index(first, problems), _index(second, problems)
    raise_errors(problems)
    if first.patterns:
        first.check_patterns(tuple(name.split(".", 1)) for name in left | right)  # type: ignore[misc]
        left, right = (
            {name: unit for name, unit in it.items() if first.has_op(*name.split(".", 1))}
            for it in (left, right)
        )
    partners = _partners(left, right)
    changed = {a: b for a, b in partners.items() if left[a].content_key != right[b].content_key}
    changed = partners if match else changed

    def work(unit: Unit) -> Iterator[Comparison | Diagnostic | Limit | None]:
        found: list[Diagnostic] = []
        own = {a: b for a, b in changed.items() if left[a] is unit}
        ops = {op.full_name: op for op in unit.compile(found)}
        others: dict[str, Op] = {}
        for other in dict.fromkeys(right[name] for name in own.values()):
            yield Limit()
            others |= {op.full_name: op for op in other.compile(found)}
        for a, b in {} if has_errors(found) else own.items():
            yield Limit(MOST_SECONDS)
            results: list[Comparison | None] = [None]
            with reported(found, unit.shown):
                try:
                    results = [*compare_ops(ops[a], others[b], rank, match)] or results
                except WrongMatch as error:
                    raise mistake(ops[a].span, str(error), "`--only` chooses ops") from None
            yield from results
        yield from found

    units = list(dict.fromkeys(left[name] for name in changed))
    outcomes = run_limited(units, work, progress).values()
    raise_errors([problem for _, found in outcomes for problem in found])
    results = [result for own, _ in outcomes for result in own]
    alone = [_only_in("A", name, "op") for name in left if name not in partners]
    alone += [_only_in("B", name, "op") for name in right if name not in partners.values()]
    unchanged = len(partners) - len(changed) + sum(it is None for it in results)
    return Comparisons((*(it for it in results if it is not None), *alone), unchanged)


def _only_in(side: str, name: str, what: str) -> Comparison:
    verdict: Verdict = "first accepts more" if side == "A" else "second accepts more"
    return Comparison(name, name, verdict, notes=(f"only {side} has this {what}",))


def _partners(left: Index, right: Index) -> dict[str, str]:
    """By name. A copy of a file outside its folder has lost its namespace, or may be another op."""
    if len(left) == len(right) == 1:
        return dict(zip(left, right, strict=True))
    if all(len({name.partition(".")[0] for name in it}) == 1 for it in (left, right)):
        short = {name.partition(".")[2]: name for name in right}
        return {a: short[a.partition(".")[2]] for a in left if a.partition(".")[2] in short}
    return {name: name for name in left if name in right}


def compare_ops(first: Op, second: Op, rank: int, match: Mapping[str, str]) -> Iterator[Comparison]:
    """Leaves out the opsets at which both have the same rule."""
    opsets = sorted({at for op in (first, second) for it in op.rules for at in it.signature.opsets})
    last = None
    for opset in opsets:
        shown = opset if opsets[1:] else None
        a, b = (
            next((Version(op, it, opset) for it in op.rules[::-1] if it.since <= opset), None)
            for op in (first, second)
        )
        names = [f"{op.full_name}{f'@{shown}' if shown else ''}" for op in (first, second)]
        if a is None or b is None:
            found = _only_in("B" if a is None else "A", "", "opset")
        elif a.key == b.key and not match:
            last = None
            continue
        else:
            found = replace(compare(a, b, rank, match), first="", second="")
        # An opset that only adds dtypes to both mostly repeats the one before.
        if found != last or found.verdict == "undecided":
            yield replace(found, first=names[0], second=names[1])
        last = found
