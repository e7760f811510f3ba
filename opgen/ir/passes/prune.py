"""Drops the steps whose results nothing reads, and tells each branch which results are read."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.frozen import replace
from opgen.ir.formula import variables
from opgen.ir.rule import Program
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Check,
    Fail,
    ForEach,
    Refusing,
    Step,
    Unpack,
    assigned,
    formulas,
    with_nested,
)


def prune(program: Program, checks: bool = True) -> Program:
    """Takes a refined program. Without `checks`, a step stays only if a result needs it."""
    live = {name for result in program.results.values() for name in variables(result)}
    return Program(_merged(_prune(program.steps, live, checks)), program.results)


def without_checks(program: Program) -> Program:
    """The steps that bind a name stay. Their messages go, since those read other names."""

    def kept(steps: tuple[Step, ...]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step, Refusing):
                step = replace(step, failure=replace(step.failure, message=("no match",)))
            if not isinstance(step, Check):
                yield with_nested(step, kept)

    return Program(tuple(kept(program.steps)), program.results)


def _prune(steps: tuple[Step, ...], live: set[str], checks: bool) -> tuple[Step, ...]:
    """Works backwards: `live` starts as what is read after the steps, and ends as their needs."""
    result: list[Step] = []
    for step in reversed(steps):
        is_needed = checks
        match step:
            case Assign(target=target, value=value):
                is_needed = target.name in live or (checks and step.eager and not value.total)
                live.discard(target.name)
            case Unpack(targets=targets):
                read = tuple(t if t and t.name in live else None for t in targets)
                step, is_needed = replace(step, targets=read), checks or any(read)
                live -= {target.name for target in targets if target}
            case BindDtype(target=target) if target:
                is_needed = checks or target.name in live
                step = step if target.name in live else replace(step, target=None)
                live.discard(target.name)
            case Branch():
                needs = set(live), set(live)
                then = _prune(step.then, needs[0], checks)
                otherwise = _prune(step.otherwise, needs[1], checks)
                results = tuple(v for v in assigned(then + otherwise).values() if v.name in live)
                is_needed = bool(then or otherwise or not step.test.total if checks else results)
                step = replace(step, then=then, otherwise=otherwise, results=results)
                if is_needed:
                    live.clear()
                    live |= needs[0] | needs[1]
            case ForEach():
                # What one turn of the loop learns, the next one reads.
                _prune(step.steps, again := set(live), checks)
                live |= again
                step = replace(step, steps=_prune(step.steps, again := set(live), checks))
                live |= again
                live.discard(step.target.name)
                is_needed = bool(step.steps)
            case Fail():
                is_needed = True
                live.clear()
        if is_needed:
            live.update(*map(variables, formulas(step)))
            result.append(step)
    return tuple(reversed(result))


def _merged(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Joins neighbouring branches that the compiler added on the same test."""
    result: list[Step] = []
    for step in steps:
        step, last = with_nested(step, _merged), result[-1] if result else None
        if isinstance(step, Branch) and isinstance(last, Branch):
            if last.test == step.test and not (last.is_case or step.is_case):
                result.pop()
                results = {var.name: var for var in last.results + step.results}
                sides = last.then + step.then, last.otherwise + step.otherwise
                step = Branch(step.test, *sides, results=tuple(results.values()))
        result.append(step)
    return tuple(result)
