"""A static program as it is for images: with two dims in its pack, loops are written out.

Each sequence whose length then follows gets a local for each item, and needs no tuple.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from opgen.ir import builtins, make
from opgen.ir.formula import (
    Apply,
    Binary,
    Call,
    Comprehension,
    Const,
    Elements,
    Expr,
    Given,
    If,
    Param,
    Seq,
    Star,
    Var,
    functions_in,
    variables,
    walk,
)
from opgen.ir.names import names_in, unused
from opgen.ir.passes.fold import simplified
from opgen.ir.passes.prune import prune
from opgen.ir.passes.specialize import Usual
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Branch, Check, Fail, Failure, Step, Unpack, assigned
from opgen.ir.types import INT, SHAPE, Know

_USUAL_LENGTH = 2
_MOST_ITEMS = 8

# What stands for a local or a parameter, which may share a name.
_Known = dict[tuple[type, str], Expr]


def unroll(program: Program) -> Usual | None:
    """None if it would write out no loop over several sequences."""
    for at, step in enumerate(program.steps):
        if isinstance(step, Unpack) and step.pack is not None and step.targets[step.pack]:
            if step.shape.know != Know.ALL or not step.shape.total or not _zips(program):
                return None
            unroller, known = _Unroller(program, step.failure), _Known()
            pack = step.targets[step.pack]
            assert pack
            items = unroller.locals_for(pack, _USUAL_LENGTH, known)
            targets = (*step.targets[: step.pack], *items, *step.targets[step.pack + 1 :])
            steps = [
                replace(step, targets=targets, pack=None),
                Assign(replace(pack, know=Know.ALL), make.ints(*items)),
                *unroller.steps(program.steps[at + 1 :], known),
            ]
            results = {key: unroller.formula(it, known) for key, it in program.results.items()}
            rest = prune(Program(tuple(steps), results))
            if _zips(rest) >= _zips(program):
                return None
            return Usual(at, make.equals(make.length(step.shape), make.const(len(targets))), rest)
    return None


def _zips(program: Program) -> int:
    exprs = [expr for expr in program.formulas() if not isinstance(expr, Elements)]
    exprs += [function.body for function in functions_in(exprs)]
    return sum(
        isinstance(part, Comprehension) and len(part.sources) > 1
        for expr in exprs
        for part in walk(expr)
    )


class _Unroller:
    def __init__(self, program: Program, failure: Failure) -> None:
        self._taken = set(names_in(program))
        self._items: dict[tuple[str, int], Var] = {}
        self._failure = failure

    def locals_for(self, whole: Var | Param, count: int, known: _Known) -> list[Var]:
        """The locals that stand for the items of `whole` from here on.

        A parameter shares them with the local of its name, after which it is never read.
        """
        for at in range(count):
            if (whole.name, at) not in self._items:
                self._taken.add(name := unused(f"{whole.name}_{at}", self._taken))
                self._items[whole.name, at] = make.var(name, INT, Know.ALL)
        items = [self._items[whole.name, at] for at in range(count)]
        known[type(whole), whole.name] = make.ints(*items)
        return items

    def steps(self, steps: Sequence[Step], known: _Known) -> Iterator[Step]:
        for step in steps:
            match step:
                case Assign(target=target, value=value):
                    yield from self._assign(target, self.formula(value, known), known)
                    continue
                case Check():
                    yield from self._check(
                        replace(step, test=self.formula(step.test, known)), known
                    )
                    continue
                case Branch() if step.test.know == Know.ALL:
                    yield self._branch(replace(step, test=self.formula(step.test, known)), known)
                    continue
            for name in assigned([step]):
                known.pop((Var, name), None)
            yield step

    def _assign(self, target: Var, value: Expr, known: _Known) -> Iterator[Step]:
        known.pop((Var, target.name), None)
        count = _count(value) if value.type == SHAPE and value.know == Know.ALL else None
        if count and isinstance(value, If):
            then, otherwise = (Assign(target, side, eager=True) for side in value.children()[1:])
            yield self._branch(Branch(value.test, (then,), (otherwise,)), known)
        elif count and isinstance(value, Seq):
            items = self.locals_for(target, count, known)
            pairs = [(a, b) for a, b in zip(items, value.items, strict=True) if a != b]
            if any(a.name in variables(b) for (a, _), (_, b) in combinations(pairs, 2)):
                yield Unpack(tuple(items), None, value, self._failure)
            else:
                yield from (Assign(*pair, eager=True) for pair in pairs)
            yield Assign(target, make.ints(*items))
        else:
            yield Assign(target, value, eager=True)
            if count:
                yield self._unpack(target, count, known)

    def _unpack(self, whole: Var | Param, count: int, known: _Known) -> Step:
        return Unpack(tuple(self.locals_for(whole, count, known)), None, whole, self._failure)

    def _check(self, step: Check, known: _Known) -> Iterator[Step]:
        match step.test:
            case Const(value=True):
                return
            case Binary(
                op="==",
                left=Call(builtin=builtins.LENGTH, args=(Var() | Param() as whole,)),
                right=Const(value=int(count)),
            ) if whole.type == SHAPE and whole.know == Know.ALL and 0 < count <= _MOST_ITEMS:
                yield self._unpack(whole, count, known)
            case _:
                yield step

    def _branch(self, step: Branch, known: _Known) -> Branch:
        sides = [(dict(known), steps) for steps in (step.then, step.otherwise)]
        then, otherwise = (tuple(self.steps(steps, its)) for its, steps in sides)
        going_on = [its for its, steps in sides if Fail not in map(type, steps)]
        for key in ((Var, name) for name in assigned([step])):
            known.pop(key, None)
            found = {its.get(key) for its in going_on}
            if len(found) == 1 and (items := found.pop()):
                known[key] = items
        if isinstance(step.test, Given) and (param := (Param, step.test.name)) in sides[0][0]:
            # It is read only where it is given.
            known[param] = sides[0][0][param]
        return replace(step, then=then, otherwise=otherwise)

    def formula(self, expr: Expr, known: Mapping[tuple[type, str], Expr]) -> Expr:
        match expr:
            case Var() | Param():
                return known.get((type(expr), expr.name), expr)
            case Comprehension():
                return self._comprehension(expr, known)
        if isinstance(expr, Elements) or not expr.children():
            return expr
        parts = [self.formula(part, known) for part in expr.children()]
        if isinstance(expr, Apply) and expr.know == Know.ALL and Seq in map(type, parts):
            if values := _bindings(expr.function.params, parts, expr.function.body):
                return self.formula(expr.function.body, values)
        return simplified(_written_out(make.rebuilt(expr, parts)))

    def _comprehension(self, loop: Comprehension, known: Mapping[tuple[type, str], Expr]) -> Expr:
        sources = [self.formula(source, known) for source in loop.sources]
        is_written = all(map(_is_written, sources)) and not loop.test and loop.know == Know.ALL
        if is_written and len({len(source.children()) for source in sources}) == 1:
            rows = zip(*(source.children() for source in sources), strict=True)
            values = [_bindings(loop.targets, row, loop.element) for row in rows]
            if all(values):
                items = [self.formula(loop.element, {**known, **row}) for row in values]
                return make.sequence(items, loop.element.type)
        hidden = {target.name for target in loop.targets}
        inner = {key: it for key, it in known.items() if key[0] is Param or key[1] not in hidden}
        rest = [self.formula(part, inner) for part in loop.children()[len(sources) :]]
        return make.rebuilt(loop, [*sources, *rest])


def _bindings(params: Sequence[Var], args: Sequence[Expr], body: Expr) -> _Known:
    """Empty unless each argument can be written in place of its parameter."""
    loops = (part for part in walk(body) if isinstance(part, Comprehension))
    hiding = {target.name for loop in loops for target in loop.targets}
    for param, arg in zip(params, args, strict=True):
        is_plain = not any(item.children() for item in arg.children()) and _is_written(arg)
        if (arg.children() and not is_plain) or arg.type != param.type or variables(arg) & hiding:
            return {}
    return {(Var, param.name): arg for param, arg in zip(params, args, strict=True)}


def _is_written(expr: Expr) -> bool:
    """Whether it is a sequence of which each item can be picked, and the others dropped."""
    return isinstance(expr, Seq) and expr.total and Star not in map(type, expr.items)


def _count(expr: Expr) -> int | None:
    match expr:
        case Seq(items=items) if Star not in map(type, items):
            return len(items) if len(items) <= _MOST_ITEMS else None
        case If(then=then, otherwise=otherwise):
            return _count(then) if _count(then) == _count(otherwise) else None
        case Call(builtin=builtins.SAME, args=(a, b)):
            return _count(a) or _count(b)
    return None


def _written_out(expr: Expr) -> Expr:
    """A formula on written sequences, without the sequences."""
    if expr.know != Know.ALL:
        return expr
    if isinstance(expr, Seq):
        return make.sequence(expr.items, expr.type.item or INT)
    if not isinstance(expr, Call):
        return expr
    first, *rest = expr.args
    numbers = [make.int_value(arg) for arg in rest]
    if expr.builtin is builtins.FILL and not first.children():
        if (count := numbers[0]) and 0 < count <= _MOST_ITEMS:
            return make.sequence([first] * count, first.type)
    if not _is_written(first) or not (items := first.children()):
        return expr
    match expr.builtin:
        case builtins.LENGTH:
            return make.length(first)
        case builtins.ITEM:
            return make.item(first, rest[0])
        case builtins.POSITIONS:
            return make.ints(*map(make.const, range(len(items))))
        case builtins.SLICE_OF if all(isinstance(bound, Const) for bound in rest) and expr.total:
            return make.sequence(items[slice(*numbers)], first.type.item or INT)
        case builtins.ALL_OF:
            return functools.reduce(functools.partial(make.logic, "and"), items)
        case builtins.PROD if expr.type == INT:
            return functools.reduce(functools.partial(make.arithmetic, "*"), items)
    return expr
