"""Drops the steps whose results nothing reads, and tells each branch which results are read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from opgen.ir.formula import Expr, Var, variables
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Fail,
    ForEach,
    Step,
    Unpack,
    all_steps,
    formulas,
)


def prune(steps: Iterable[Step], results: Iterable[Expr], kept: set[str]) -> tuple[Step, ...]:
    """The checks, and what they and `results` need. The locals in `kept` stay if they can fail."""
    live = {name for result in results for name in variables(result)}
    return _merged(_prune(tuple(steps), live, kept))


def assigned(steps: Iterable[Step]) -> dict[str, Var]:
    found: dict[str, Var] = {}
    for step in all_steps(steps):
        targets = step.targets if isinstance(step, Unpack) else (getattr(step, "target", None),)
        for target in filter(None, targets):
            found.setdefault(target.name, target)
    return found


def _prune(steps: tuple[Step, ...], live: set[str], kept: set[str]) -> tuple[Step, ...]:
    """Works backwards: `live` starts as what is read after the steps, and ends as their needs."""
    result: list[Step] = []
    for step in reversed(steps):
        match step:
            case Assign(target=target, value=value):
                can_fail = target.name in kept and not value.total
                if target.name not in live and not can_fail:
                    continue
                live.discard(target.name)
            case Unpack(targets=targets):
                step = replace(
                    step, targets=tuple(t if t and t.name in live else None for t in targets)
                )
                live -= {target.name for target in targets if target}
            case BindDtype(target=Var(name=name)):
                step = step if name in live else replace(step, target=None)
                live.discard(name)
            case Branch():
                needs = set(live), set(live)
                then, otherwise = (
                    _prune(step.then, needs[0], kept),
                    _prune(step.otherwise, needs[1], kept),
                )
                if not then and not otherwise and step.test.total:
                    continue
                bound = assigned(then + otherwise).values()
                results = tuple(var for var in bound if var.name in live)
                step = replace(step, then=then, otherwise=otherwise, results=results)
                live.clear()
                live |= needs[0] | needs[1]
            case ForEach():
                # What one turn of the loop learns, the next one reads.
                again = set(live)
                _prune(step.steps, again, kept)
                live |= again
                step = replace(step, steps=_prune(step.steps, again := set(live), kept))
                live |= again
                live.discard(step.target.name)
            case Fail():
                live.clear()
        for formula in formulas(step):
            live |= variables(formula)
        result.append(step)
    return tuple(reversed(result))


def _merged(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Joins neighbouring branches that the compiler added on the same test."""
    result: list[Step] = []
    for step in steps:
        last = result[-1] if result else None
        if isinstance(step, Branch):
            step = replace(step, then=_merged(step.then), otherwise=_merged(step.otherwise))
            if isinstance(last, Branch) and last.test == step.test and not (last.span or step.span):
                result.pop()
                results = {var.name: var for var in last.results + step.results}
                sides = last.then + step.then, last.otherwise + step.otherwise
                step = Branch(step.test, *sides, tuple(results.values()))
        result.append(step)
    return tuple(result)
