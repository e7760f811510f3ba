"""The truths that tests ask of a call: a case applies, a promise holds, a deviation is due."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from opgen.ir import make
from opgen.ir.formula import Call, Dtypes, Expr, Given, Param, Var, walk
from opgen.ir.passes.prune import prune
from opgen.ir.rule import Rule
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Check,
    Fail,
    ForEach,
    Step,
    Unpack,
    all_steps,
    formulas,
)
from opgen.spec.model import Case
from opgen.targets.layout import listed, render
from opgen.targets.python.module import ModuleWriter, asked_after_default
from opgen.targets.python.statements import StatementWriter


def case_tests(rule: Rule) -> Iterator[tuple[Case, tuple[Step, ...], Expr]]:
    """Each case that the compiler kept, with the steps and the test that tell if it applies."""
    at = next((i for i, step in enumerate(rule.steps) if _is_case(step)), None)
    if at is None:
        return
    before, rest = rule.steps[:at], rule.steps[at : at + 1]
    passed: list[Expr] = []
    for case in rule.spec.cases:
        branch = rest[0] if rest else None
        if isinstance(branch, Branch) and branch.span == case.span:
            yield case, before, _all([*passed, branch.test])
            passed.append(make.negation(branch.test))
            rest = branch.otherwise
        elif not isinstance(branch, Fail):
            # Cases with no steps of their own lose their branches, and count as one.
            yield case, before, _all(passed or [make.const(True)])
            return


def _is_case(step: Step) -> bool:
    return isinstance(step, Branch) and step.span is not None


def _all(tests: Sequence[Expr]) -> Expr:
    return reduce(lambda left, right: make.logic("and", left, right), tests)


def without_lessons(steps: Sequence[Step]) -> tuple[Step, ...]:
    """For a call with known dims, in which a name needs only the pattern that binds it."""
    kept: list[Step] = []
    for step in steps:
        match step:
            case Assign(target=target, value=Call(function="learn" | "with_length", args=args)):
                if isinstance(args[0], Var) and args[0].name == target.name:
                    continue
            case Branch(then=then, otherwise=rest):
                step = replace(step, then=without_lessons(then), otherwise=without_lessons(rest))
        kept.append(step)
    return tuple(kept)


def needed_steps(steps: Sequence[Step], result: Expr) -> tuple[Step, ...]:
    """Without the checks, so that a claim can be asked of a call that the rule refuses."""
    kept = _without_checks(steps, is_pruned=False)
    while (fewer := _without_checks(prune(kept, [result], set()), is_pruned=True)) != kept:
        kept = fewer
    return prune(kept, [result], set())


def _without_checks(steps: Sequence[Step], is_pruned: bool) -> tuple[Step, ...]:
    kept: list[Step] = []
    for step in steps:
        match step:
            case Check() | BindDtype(target=None):
                continue
            case Unpack(targets=targets) if not any(targets):
                continue
            case Unpack() | Fail():
                step = replace(step, failure=replace(step.failure, message=("no match",)))
            case Branch(results=()) if is_pruned:
                continue
            case Branch():
                then, otherwise = (
                    _without_checks(s, is_pruned) for s in (step.then, step.otherwise)
                )
                step = replace(step, then=then, otherwise=otherwise)
            case ForEach():
                step = replace(step, steps=_without_checks(step.steps, is_pruned))
                if not any(isinstance(inner, Assign) for inner in all_steps(step.steps)):
                    continue
        kept.append(step)
    return tuple(kept)


class ClaimWriter(ModuleWriter):
    def claim(self, name: str, rule: Rule, steps: Sequence[Step], result: Expr) -> str:
        """Writes a function that takes the parameters that it reads by name; returns its name."""
        steps = needed_steps(steps, result)
        formulas_ = self.formula_writer(rule)
        for local in asked_after_default(steps, [result]):
            formulas_.renamed[local] = self.names.unused(f"{local}_used")
        writer = StatementWriter(formulas_)
        writer.bound = {attr.name for attr in rule.attrs}
        writer.steps(steps)
        writer.line("return ", formulas_.standalone(result))
        exprs = [result, *(formula for step in all_steps(steps) for formula in formulas(step))]
        parts = [part for expr in exprs for part in walk(expr)]
        params = [self.names.local(p.name) for p in parts if isinstance(p, Param | Given)]
        reads_sets = any(isinstance(p, Dtypes | BindDtype) for p in (*parts, *all_steps(steps)))
        params += ["opset"] * (reads_sets and len(rule.opsets) > 1)
        rest = f"**{self.names.unused('others')}"
        key = (*dict.fromkeys(params), *writer.lines)
        if key not in self._shared:
            self._shared[key] = name = self.names.fresh(name)
            head = listed(f"def {name}(", [*dict.fromkeys(params), rest], "):")
            self.definitions.append("\n".join([render(head), *writer.lines]))
        return self._shared[key]
