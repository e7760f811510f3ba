"""A static program as it is when a value lacks a marker: a number that the rule replaces.

Rules search such a value several times, for that marker and for others. Without it, some of the
searches have their answer, and the rest share one loop.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from opgen.ir import builtins, make
from opgen.ir.formula import (
    Binary,
    Call,
    Comprehension,
    Const,
    Elements,
    Expr,
    If,
    Logic,
    Param,
    Var,
    variables,
    walk,
)
from opgen.ir.names import names_in, unused
from opgen.ir.passes.fold import simplified
from opgen.ir.passes.prune import prune
from opgen.ir.passes.specialize import Usual
from opgen.ir.rule import Program
from opgen.ir.steps import (
    Assign,
    Branch,
    Check,
    Failure,
    ForEach,
    Step,
    all_steps,
    assigned,
    rewritten,
    with_formulas,
)
from opgen.ir.types import BOOL, INT, SHAPE, Know
from opgen.runtime.static import SMALL

TOTALS = {builtins.SUM_OF: ("+", 0), builtins.PROD: ("*", 1)}


def compared(test: Expr, op: str, target: Var) -> Expr | None:
    """The number in `target op number`."""
    match test:
        case Binary(left=Var(name=target.name), right=Const(value=int()) as number):
            is_int = test.op == op and target.type == INT and target.know == Know.ALL
            return number if is_int else None
    return None


def replaced_item(loop: Comprehension) -> Expr | None:
    """The number of `(... if v == number and ... else v for v in items)`."""
    element, target, source = loop.element, loop.targets[-1], loop.sources[-1]
    counters = [make.call(builtins.POSITIONS, loop.sources[0].type, source)]
    if loop.test or not isinstance(element, If) or not isinstance(source, Var | Param):
        return None
    if getattr(element.otherwise, "name", None) != target.name or loop.type != source.type:
        return None
    test = element.test
    test = test.left if isinstance(test, Logic) and test.op == "and" else test
    return compared(test, "==", target) if list(loop.sources[:-1]) in ([], counters) else None


def replacement(loop: Comprehension) -> Expr | None:
    """What such a loop puts in place of each marker, if that is always the same."""
    element = loop.element
    if isinstance(element, If) and isinstance(element.test, Binary) and replaced_item(loop):
        if not variables(element.then) & {target.name for target in loop.targets}:
            return element.then
    return None


def count_of(items: Expr) -> tuple[Expr, Expr] | None:
    """The sequence and the number of `(v == number for v in sequence)`."""
    match items:
        case Comprehension(
            element=Call(builtin=builtins.TO_INT, args=(Binary(op="==", left=left, right=right),)),
            targets=(target,),
            sources=(source,),
            test=None,
        ) if left == target and target.type == INT and right.total and not variables(right):
            return source, right
    return None


def without_marker(program: Program) -> Usual | None:
    """None if no step replaces a marker in a value, or if a name is bound twice."""
    starts = {it.target.name: at for at, it in enumerate(program.steps) if isinstance(it, Assign)}
    for step in program.steps:
        match step:
            case Assign(value=Comprehension(sources=(*_, Var() as items)) as loop, target=copy):
                marker = replaced_item(loop)
                if marker and items.name in starts and _are_plain(program, items, copy):
                    at = starts[items.name] + 1
                    rest = _without(Program(program.steps[at:], program.results), items, marker)
                    scan = _Scan(items, names_in(program))
                    rest = prune(scan.fused(rest))
                    test = make.negation(make.call(builtins.CONTAINS, BOOL, items, marker))
                    return Usual(at, test, rest, scan.dims())
    return None


def _are_plain(program: Program, *locals_: Var) -> bool:
    """Whether each is bound once, to known integers, and no loop hides it."""
    bound = [getattr(step, "target", None) for step in all_steps(program.steps)]
    for expr in program.formulas():
        bound += [it for part in walk(expr) for it in getattr(part, "targets", ())]
    names = [it.name for it in bound if it]
    return all(
        names.count(it.name) == 1 and (it.type, it.know) == (SHAPE, Know.ALL) for it in locals_
    )


def _changed(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """From the leaves up."""
    if isinstance(expr, Elements):
        return expr
    if parts := [_changed(part, change) for part in expr.children()]:
        expr = simplified(make.rebuilt(expr, parts))
    return change(expr)


def _is(expr: Expr, local: Var) -> bool:
    return isinstance(expr, Var) and expr.name == local.name


def _without(program: Program, items: Var, marker: Expr) -> Program:
    copies: set[str] = set()

    def lacks_marker(source: Expr) -> bool:
        is_slice = make.is_call(source, builtins.SLICE_OF) and source.total
        return _is(source.children()[0] if is_slice else source, items)

    def in_loop(part: Expr, target: Var, source: Expr) -> Expr:
        match part:
            case Binary(op="==" | "!=" as op) if lacks_marker(source):
                return make.const(op == "!=") if compared(part, op, target) == marker else part
            case Logic(
                op="or",
                left=Binary(op=">=", left=index, right=Call(builtin=builtins.LENGTH, args=(a,))),
                right=Binary(op="!=", left=Call(builtin=builtins.ITEM, args=(b, again))) as right,
            ) if make.is_call(source, builtins.POSITIONS) and right.right == marker:
                # A position is past the end, or that of an item.
                if _is(index, target) and _is(again, target) and _is(a, items) and _is(b, items):
                    return make.const(True)
        return part

    def change(expr: Expr) -> Expr:
        match expr:
            case Var(name=name) if name in copies:
                return items
            case Call(builtin=builtins.CONTAINS, args=(source, item)):
                return make.const(False) if item == marker and lacks_marker(source) else expr
            case Call(
                builtin=builtins.ALL_OF, args=(Comprehension(element=Const(value=True)) as it,)
            ):
                return make.const(True) if it.total else expr
            case Comprehension(test=None) if Comprehension not in map(type, walk(expr.element)):
                element = expr.element
                for pair in zip(expr.targets, expr.sources, strict=True):
                    element = _changed(element, lambda part, pair=pair: in_loop(part, *pair))  # type: ignore[misc]
                last = expr.sources[-1]
                counters = [make.call(builtins.POSITIONS, expr.sources[0].type, last)]
                is_one_loop = list(expr.sources[:-1]) in ([], counters)
                if is_one_loop and _is(element, expr.targets[-1]) and last.type == expr.type:
                    return last
                return make.rebuilt(expr, [*expr.sources, element])
        return expr

    def on_step(step: Step) -> Step:
        step = with_formulas(step, lambda expr: _changed(expr, change))
        if isinstance(step, Assign) and _is(step.value, items) and _are_plain(program, step.target):
            copies.add(step.target.name)
        return step

    steps = rewritten(program.steps, on_step)
    kept = (it for it in steps if not (isinstance(it, Check) and it.test == make.const(True)))
    return Program(tuple(kept), program.results)


class _Scan:
    """One loop over `items` for their least, the count of each marker, and sums and products."""

    def __init__(self, items: Var, taken: frozenset[str]) -> None:
        self._items, self._taken = items, set(taken)
        self._item = self._local("item")
        self._least: Check | None = None
        self._low = -SMALL
        self._counts: dict[int, Var] = {}
        # Each total, with its start and what an item adds to it.
        self._totals: list[tuple[Var, int, str, Expr]] = []
        self._is_dims: dict[str, bool] = {}

    def _local(self, base: str) -> Var:
        self._taken.add(name := unused(base, self._taken))
        return make.var(name, INT, Know.ALL)

    def dims(self) -> frozenset[str]:
        """The locals that can only hold dims."""
        return frozenset(name for name, is_dims in self._is_dims.items() if is_dims)

    def fused(self, program: Program) -> Program:
        steps = []
        for step in program.steps:
            match step:
                case Check(test=Call(builtin=builtins.AT_LEAST, args=(it, Const(value=int(low))))):
                    if _is(it, self._items) and not self._least:
                        self._least, self._low = step, low
                        continue
            steps.append(step)
        if not self._least:
            return program
        failure = self._least.failure
        changed = rewritten(
            steps, lambda it: with_formulas(it, lambda x: _changed(x, self._shared))
        )
        rest = tuple(self._with_counts(changed, {}, failure))
        starts = [Assign(count, make.const(0)) for count in self._counts.values()]
        starts += [Assign(total, make.const(start)) for total, start, _, _ in self._totals]
        # Most items are above every marker.
        edge = max([0, self._low, *self._counts])
        is_above = make.compare(">", self._item, make.const(edge))
        bounds = (("<=", SMALL), (">=", self._low))
        above, below = (
            Check(make.compare(op, self._item, make.const(n)), failure) for op, n in bounds
        )
        sides = (above, *self._turn(edge, True)), (below, *self._turn(edge, False))
        loop = ForEach(self._item, self._items, (Branch(is_above, *sides),))
        return Program((*starts, loop, *rest), program.results)

    def _turn(self, edge: int, is_above: bool) -> Iterator[Step]:
        is_past_edge = make.compare(">", self._item, make.const(edge))
        for marker, count in () if is_above else self._counts.items():
            is_marker = make.equals(self._item, make.const(marker))
            yield Branch(is_marker, (Assign(count, make.plus(count, 1)),))
        for total, start, op, part in self._totals:
            part = _changed(part, lambda it: make.const(is_above) if it == is_past_edge else it)
            if make.int_value(part) != start:
                yield Assign(total, make.arithmetic(op, total, part))

    def _count(self, marker: int) -> Var:
        if marker not in self._counts:
            self._counts[marker] = self._local("count")
        return self._counts[marker]

    def _shared(self, expr: Expr) -> Expr:
        match expr:
            case Call(builtin=builtins.CONTAINS, args=(it, Const(value=int(marker)))):
                if _is(it, self._items):
                    return make.compare("!=", self._count(marker), make.const(0))
            case Call(builtin=builtin, args=(Comprehension(targets=(target,), test=None) as loop,)):
                if (
                    builtin not in TOTALS
                    or expr.type != INT
                    or not _is(loop.sources[0], self._items)
                ):
                    return expr
                counted = count_of(loop) if builtin is builtins.SUM_OF else None
                if counted and (number := make.int_value(counted[1])) is not None:
                    return self._count(number)
                parts = walk(loop.element)
                if loop.total and all(
                    _is(it, target) or type(it) in (Binary, If, Const) for it in parts
                ):
                    part = _changed(loop.element, lambda it: self._item if _is(it, target) else it)
                    op, start = TOTALS[builtin]
                    self._totals.append((self._local("total"), start, op, part))
                    return self._totals[-1][0]
        return expr

    def _with_counts(
        self, steps: Sequence[Step], known: dict[str, int], failure: Failure
    ) -> Iterator[Step]:
        """`known` has each count that a check or a branch has settled."""
        rest = self._counts.get(-1) if self._low == -1 else None
        for step in steps:
            is_dims = False
            match step:
                case Check(test=Binary(op="==", left=Var(name=name), right=Const(value=int(n)))):
                    known[name] = n
                case Branch(test=Binary(op="!=", left=Var(name=name), right=Const(value=0))):
                    then = self._with_counts(step.then, dict(known), failure)
                    otherwise = self._with_counts(step.otherwise, known | {name: 0}, failure)
                    yield replace(step, then=tuple(then), otherwise=tuple(otherwise))
                    continue
                case Assign(value=Var() as value) if _is(value, self._items):
                    is_dims = self._low >= 0 or bool(rest and known.get(rest.name) == 0)
                case Assign(value=Comprehension() as loop) if rest and known.get(rest.name) == 1:
                    new, marker = replacement(loop), make.const(-1)
                    if new and replaced_item(loop) == marker and _is(loop.sources[-1], self._items):
                        yield Assign(size := self._local("size"), new, eager=True)
                        yield Check(make.compare(">=", size, make.const(0)), failure)
                        yield Check(make.compare("<=", size, make.const(SMALL)), failure)
                        at = make.call(builtins.INDEX_OF, INT, self._items, marker)
                        args = self._items, make.ints(at), make.ints(size)
                        step = replace(step, value=make.call(builtins.PUT, SHAPE, *args))
                        is_dims = new.know == Know.ALL
            for name in assigned([step]):
                self._is_dims[name] = is_dims and self._is_dims.get(name, True)
            yield step
