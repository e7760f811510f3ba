"""A rule's steps as they are in a static call, for a target that can run those faster.

In a static call every dim and attribute is known, and so is each value that decides a shape. The
steps and their meaning stay the same: more of them is certain, and nothing is left to be learnt.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from opgen.ir import make
from opgen.ir.formula import (
    VALUE_READERS,
    Apply,
    Binary,
    Call,
    Comprehension,
    Elements,
    Expr,
    Function,
    If,
    Logic,
    Param,
    Seq,
    Star,
    Unary,
    Var,
    with_children,
)
from opgen.ir.passes.prune import prune
from opgen.ir.rule import Output, Rule
from opgen.ir.steps import Assign, Branch, Check, ForEach, Step, Unpack, all_steps
from opgen.ir.types import SHAPE, Know

_WHOLE_VALUES = frozenset(VALUE_READERS) - {"at"}


@dataclass(frozen=True, slots=True)
class StaticRule:
    # The inputs that must have a value, and those that must have none, for these steps to apply.
    valued: tuple[str, ...]
    valueless: tuple[str, ...]
    steps: tuple[Step, ...]
    outputs: tuple[Output, ...]


def static_rule(rule: Rule) -> StaticRule:
    valued = {x.name for x in rule.inputs if x.value_dependent and not x.variadic}
    specializer = _Specializer(valued)
    known: dict[str, Know] = {}
    steps = specializer.steps(rule.steps, known)
    outputs = tuple(
        replace(
            output,
            shape=specializer.formula(output.shape, known),
            value=None
            if getattr(output.value, "name", None) in specializer.dropped
            else output.value,
        )
        for output in rule.outputs
    )
    results = [e for o in outputs for e in (o.shape, o.dtype, o.value, rule.output_count) if e]
    # Whatever can fail in the rule can fail here, even if only a dropped value read it.
    kept = {step.target.name for step in all_steps(steps) if isinstance(step, Assign)}
    names = [x.name for x in rule.inputs]
    return StaticRule(
        tuple(name for name in names if name in valued),
        tuple(name for name in names if name in specializer.valueless),
        prune(steps, results, kept),
        outputs,
    )


class _Specializer:
    def __init__(self, valued: set[str]) -> None:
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
                    step = Assign(replace(target, know=value.know), value)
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
            case Call(function="or_range", args=(value, _)):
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
                return replace(rebuilt, type=expr.type)
        parts = [self.formula(child, known) for child in expr.children()]
        return self._with_know(with_children(expr, parts), parts) if parts else expr

    def _with_know(self, expr: Expr, parts: list[Expr]) -> Expr:
        certain = all(part.know == Know.ALL for part in parts)
        match expr:
            case Call(function="learn" | "with_length") if parts[0].know == Know.ALL:
                return parts[0]
            case Call(function="checked_dims") if not self.undecided:
                return parts[1]
            case Call(function="shape_of") if certain:
                return replace(expr, know=Know.ALL)
            case Call(function=function, args=(Param(name=name), _)) if function in _WHOLE_VALUES:
                if name not in self.valued:
                    return expr
                # The shape only tells the length of a value that is not known.
                return replace(expr, know=Know.ALL, args=(parts[0], make.unknown(SHAPE)))
            case Call(function=function):
                return replace(
                    expr, know=max(expr.know, make.call(function, expr.type, *parts).know)
                )
            case Apply(function=function) if certain:
                params = tuple(replace(param, know=Know.ALL) for param in function.params)
                body = self.formula(function.body, {param.name: Know.ALL for param in params})
                static = Function(f"{function.name}_static", params, body)
                return replace(expr, function=static, know=body.know)
            case Seq():
                return replace(expr, know=max(expr.know, make.sequence_know(parts)))
            case If():
                return (
                    make.choice(parts[0], parts[1], parts[2], expr.type)
                    if parts[0].know == Know.ALL
                    else expr
                )
            case Star():
                return replace(expr, know=parts[0].know)
            case Unary() | Binary() | Logic() if certain:
                return replace(expr, know=Know.ALL)
        return expr
