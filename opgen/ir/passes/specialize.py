"""A lowered program as it is in a static call, for a target that can run those faster.

In a static call every dim and attribute is known, and so is each value that decides a shape. The
steps and their meaning stay the same: more of them is certain, and nothing is left to be learnt.
"""

from __future__ import annotations

from dataclasses import dataclass

from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import (
    Apply,
    Call,
    Comprehension,
    Elements,
    Expr,
    Function,
    Param,
    Var,
)
from opgen.ir.passes.prune import prune
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Branch, Check, ForEach, Refusing, Step, Unpack
from opgen.ir.types import SHAPE, Know


@dataclass(frozen=True, slots=True)
class Static:
    program: Program
    # The inputs that must have a value, and those that must have none, for it to apply.
    valued: frozenset[str]
    valueless: frozenset[str]


@dataclass(frozen=True, slots=True)
class Usual:
    """A faster end for a static program: after `start` steps, `rest` serves if `test` holds."""

    start: int
    test: Expr
    rest: Program
    # The locals of `rest` that can only hold dims.
    dims: frozenset[str] = frozenset()


def specialize(program: Program, valued: frozenset[str]) -> Static:
    specializer = _Specializer(valued)
    known: dict[str, Know] = {}
    steps = specializer.steps(program.steps, known)
    results = {
        name: specializer.formula(expr, known) if name.endswith((".shape", ".made")) else expr
        for name, expr in program.results.items()
        if not (isinstance(expr, Var) and expr.name in specializer.dropped)
    }
    return Static(prune(Program(steps, results)), valued, frozenset(specializer.valueless))


class _Specializer:
    def __init__(self, valued: frozenset[str]) -> None:
        self.valued = valued
        self.valueless: set[str] = set()
        # The locals of output values that are unknown, given that those inputs have no value.
        self.dropped: set[str] = set()
        self.undecided = False

    def steps(
        self, steps: tuple[Step, ...], known: dict[str, Know], top: bool = True
    ) -> tuple[Step, ...]:
        result: list[Step] = []
        for step in steps:
            if isinstance(step, Refusing):
                # The full rule explains a failure.
                step = replace(step, failure=replace(step.failure, message=()))
            match step:
                case Assign(target=target, value=Elements(sources=sources)) if (
                    top and sources and not (self.valued & {source.name for source in sources})
                ):
                    self.valueless |= {source.name for source in sources}
                    self.dropped.add(target.name)
                    continue
                case Assign(target=target, value=value):
                    value = self.formula(value, known)
                    if isinstance(value, Var) and value.name == target.name:
                        continue
                    known[target.name] = value.know
                    # Whatever can fail in the rule can fail here, even if nothing reads it now.
                    step = Assign(replace(target, know=value.know), value, eager=True)
                case Unpack(targets=targets, shape=shape):
                    step = replace(step, shape=self.formula(shape, known))
                    know = Know.ALL if step.shape.know == Know.ALL else Know.NOTHING
                    known |= {target.name: know for target in targets if target}
                case Check(test=test):
                    step = replace(step, test=self.formula(test, known))
                case Branch():
                    step = self._branch(step, known)
                case ForEach():
                    # A first turn may start from an unknown, so nothing that it learns is certain.
                    step = replace(step, steps=self.steps(step.steps, dict(known), top=False))
            result.append(step)
        return tuple(result)

    def _branch(self, step: Branch, known: dict[str, Know]) -> Branch:
        test = self.formula(step.test, known)
        sides = dict(known), dict(known)
        outer, self.undecided = self.undecided, self.undecided or test.know != Know.ALL
        then = self.steps(step.then, sides[0], top=False)
        otherwise = self.steps(step.otherwise, sides[1], top=False)
        self.undecided = outer
        for result in step.results:
            levels = [side[result.name] for side in sides if result.name in side]
            if test.know == Know.ALL and levels:
                known[result.name] = min(levels)
            elif known.get(result.name) != Know.ALL or any(k != Know.ALL for k in levels):
                known[result.name] = Know.NOTHING
        return replace(step, test=test, then=then, otherwise=otherwise)

    def formula(self, expr: Expr, known: dict[str, Know]) -> Expr:
        match expr:
            case Var(name=name):
                return replace(expr, know=known.get(name, expr.know))
            case Param():
                return replace(expr, know=Know.ALL)
            case Elements():
                return expr
            case Call(builtin=builtins.OR_RANGE, args=(value, _)):
                # A static tensor has no range.
                return self.formula(value, known)
            case Comprehension():
                sources = [self.formula(source, known) for source in expr.sources]
                targets = [
                    make.item_of(s, t.name) for s, t in zip(sources, expr.targets, strict=True)
                ]
                inner = known | {target.name: target.know for target in targets}
                test = expr.test and self.formula(expr.test, inner)
                rebuilt = make.comprehension(
                    self.formula(expr.element, inner), targets, sources, test
                )
                return replace(rebuilt, type=expr.type, span=expr.span)
        parts = [self.formula(child, known) for child in expr.children()]
        return self._with_know(make.rebuilt(expr, parts), parts) if parts else expr

    def _with_know(self, expr: Expr, parts: list[Expr]) -> Expr:
        certain = all(part.know == Know.ALL for part in parts)
        match expr:
            case Call(builtin=builtins.LEARN | builtins.WITH_LENGTH) if parts[0].know == Know.ALL:
                return parts[0]
            case Call(builtin=builtins.SPREAD):
                # One number for a list is left to the full rule.
                return parts[0] if parts[1].total else replace(expr, know=parts[0].know)
            case Call(builtin=builtins.CHECKED_DIMS) if not self.undecided:
                return parts[1]
            case Call(builtin=builtins.SHAPE_OF) if certain:
                return replace(expr, know=Know.ALL)
            case Call(builtin=builtin, args=(Param(name=name), _)) if name in self.valued:
                if builtin.reads_value and builtin is not builtins.AT:
                    # The shape only tells the length of a value that is not known.
                    return replace(expr, know=Know.ALL, args=(parts[0], make.unknown(SHAPE)))
            case Apply(function=function) if certain:
                params = tuple(replace(param, know=Know.ALL) for param in function.params)
                body = self.formula(function.body, {param.name: Know.ALL for param in params})
                static = Function(f"{function.name}_static", params, body)
                return replace(expr, function=static, know=body.know)
        return expr
