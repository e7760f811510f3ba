"""Turns the patterns of inputs into steps that bind, solve and check their dims."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from opgen.compiler import packs, records, solving, syntax
from opgen.compiler.block import Block, collision
from opgen.compiler.layouts import Layout, read_layout
from opgen.compiler.schedule import Urgency
from opgen.compiler.scope import Binding, Context, words
from opgen.compiler.syntax import Node
from opgen.diagnostics import Text, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Expr, Var
from opgen.ir.passes.refine import is_positive
from opgen.ir.steps import Agree, Assign, Declare, Failure, FailureKind, Unpack
from opgen.ir.types import INT, NUMBER, SHAPE, TENSOR, Type
from opgen.runtime.dtypes import BITS
from opgen.spec.parameters import Input


@dataclass
class Shape:
    """One input's pattern."""

    input: Text
    node: Node
    layout: Node | None
    # The dims as written, without a pack's `*`, and where the packs stand.
    dims: tuple[Node, ...]
    packs: tuple[int, ...]
    # The best-known form of each dim so far.
    known: list[Expr] = field(default_factory=list)

    def type_at(self, index: int) -> Type:
        return SHAPE if index in self.packs else INT

    def names(self) -> dict[str, syntax.Name]:
        found = syntax.free_names(self.node)
        return {name: use for name, use in found.items() if name != "_" and name not in BITS}

    def formula(self, dims: list[Expr], layout: Layout | None) -> Expr:
        shape = make.ints(*(make.star(d) if i in self.packs else d for i, d in enumerate(dims)))
        return shape if layout is None else layout.to_actual(shape)


def read_shapes(context: Context, inputs: Mapping[Text, Input]) -> tuple[list[Shape], set[str]]:
    """The patterns, and the words of those that have a mistake."""
    shapes: list[Shape] = []
    broken: set[str] = set()
    for name, spec in inputs.items():
        if spec.shape is None:
            continue
        node = context.parse(spec.shape)
        count = len(shapes)
        with context.reporting():
            if not isinstance(node, syntax.Broken):
                layout = context.parse(spec.layout) if spec.layout else None
                shapes.append(Shape(name, node, layout, *_split(node)))
        if len(shapes) == count:
            broken |= set(words(spec.shape))
    return shapes, broken


def _split(node: Node) -> tuple[tuple[Node, ...], tuple[int, ...]]:
    if isinstance(node, syntax.Parens):
        return (syntax.bare(node),), ()
    if isinstance(node, syntax.Name | syntax.Literal):
        help = f"write `({node.text},)` for one dim, or `(*{node.text},)` for any number of them"
        raise mistake(node.span, "a pattern is a tuple of dims", help)
    if not isinstance(node, syntax.Tuple):
        # A whole shape given by a formula, such as `x.shape`.
        return (node,), (0,)
    stars = tuple(i for i, item in enumerate(node.items) if syntax.is_star(item))
    dims = [next(syntax.children(item)) if syntax.is_star(item) else item for item in node.items]
    return tuple(map(syntax.bare, dims)), stars


def add_patterns(block: Block, shapes: list[Shape], later: set[str]) -> None:
    """Adds the tasks that match inputs. `later` holds the names that formulas will bind."""
    names = block.scope.names
    certain = [
        shape
        for shape in shapes
        if getattr(names[shape.input].expr, "type", None) == TENSOR
        and block.scope.has_any(names[shape.input].needs)
    ]
    outside = names.keys() | later
    _Matcher(block, certain, outside).add_tasks()
    outside |= {name for shape in certain for name in shape.names()}
    matched = {shape.input for shape in certain}
    for shape in shapes:
        if shape.input not in matched:
            new = shape.names().keys() - outside
            needs = block.needs(shape.node, shape.layout) - new
            run = partial(_match_if_present, block, shape, outside)
            block.add(Urgency.CHECK, shape.node.span, run, needs, new)


def _match_if_present(block: Block, shape: Shape, outside: set[str]) -> None:
    """Matches an optional or variadic input. Its new names are declared outside its steps."""
    uses = {name: use for name, use in shape.names().items() if name not in outside}
    source = block.scope.names[shape.input]
    variadic = getattr(source.expr, "type", None) != TENSOR
    first = set()
    for name, use in uses.items():
        earlier = block.scope.names.get(name)
        if earlier:
            needs = earlier.needs and source.needs and earlier.needs | source.needs
            block.scope.names[name] = replace(earlier, needs=needs)
        else:
            is_pack = any(shape.dims[i].text == name for i in shape.packs)
            target = make.var(name, SHAPE if is_pack else INT, span=use.span)
            block.steps.append(Declare(target))
            block.declare(name, Binding(target, use.span, "a dim", source.needs))
            first.add(name)

    def match(inner: Block, tensor: Expr) -> None:
        for name in uses:
            del inner.scope.names[name]
        matcher = _Matcher(inner, [shape], outside, tensor)
        matcher.add_tasks()
        inner.run()
        for name, use in uses.items():
            own, shared = inner.checker.name(use), block.scope.names[name].expr
            if not isinstance(shared, Var) or own.type != shared.type:
                raise mistake(use.span, f"`{name}` is a dim in one pattern and a pack in another")
            if name in first and not variadic:
                inner.steps.append(Assign(shared, own))
            else:
                reason = (f"{name} is ", shared, ", not ", own)
                inner.steps.append(Agree(shared, own, matcher.failure(shape, use, *reason)))

    block.where_present(shape.input, match)


class _Matcher:
    """Matches inputs that are sure to be there, solving their patterns together."""

    def __init__(
        self, block: Block, shapes: list[Shape], outside: set[str], tensor: Expr | None = None
    ) -> None:
        self.block = block
        self.shapes = shapes
        self.outside = set(outside)
        # Set for an optional or variadic input, whose names are local to its steps.
        self.tensor = tensor
        self.layouts: dict[str, Layout | None] = {}
        # Of each input with several packs, the one that takes the spare dims.
        self.free: dict[str, int] = {}
        # A formula for each name that holds a dim as it was passed.
        self.places: dict[str, str] = {}

    def tensor_of(self, shape: Shape) -> Expr:
        tensor = self.tensor or self.block.scope.names[shape.input].expr
        assert tensor is not None
        return tensor

    def failure(self, shape: Shape, dim: Node, *reason: str | Expr) -> Failure:
        lead = f"{shape.input} ", make.shape_of(self.tensor_of(shape))
        message = (*lead, f" does not match {shape.node.text}: ", *reason)
        kind: FailureKind = "rank" if dim is shape.node else "dim"
        return Failure(kind, f"{shape.input}: {dim.text}", message, dim.span)

    def local(self, name: str) -> str:
        return self.block.context.fresh(name) if self.tensor else name

    def holder(self, base: str, siblings: set[str]) -> str:
        """A name for a dim as it was passed. Each case may use the same one."""
        context = self.block.context
        in_use = base in self.block.scope.names or base in siblings
        if base not in context.holders or in_use:
            base = context.fresh(base)
            context.holders.add(base)
        return base

    def order_shapes(self) -> None:
        """Puts each pattern with several packs after the patterns that bind all but one of them."""
        waiting = [shape for shape in self.shapes if len(shape.packs) > 1]
        self.shapes = [shape for shape in self.shapes if len(shape.packs) <= 1]
        while waiting:
            known = self.outside.union(BITS, *(shape.names() for shape in self.shapes))
            spare = [packs.unbound(shape.dims, shape.packs, known) for shape in waiting]
            places = min(spare, key=len)
            shape = waiting.pop(spare.index(places))
            if len(places) > 1:
                with self.block.context.reporting():
                    raise packs.ambiguous(shape.dims[places[0]], shape.dims[places[1]], known)
                for name in shape.names().keys() - known:
                    self.block.scope.names[name] = Binding(None, shape.node.span, "a dim")
                    self.outside.add(name)
                continue
            self.free[shape.input] = (places or shape.packs)[0]
            self.shapes.append(shape)

    def bound_packs(self, shape: Shape) -> dict[int, Node]:
        return {i: shape.dims[i] for i in shape.packs if i != self.free.get(shape.input, i)}

    def add_tasks(self) -> None:
        block, context = self.block, self.block.context
        self.order_shapes()
        bound: set[str] = set()
        places: dict[solving.Equation, tuple[Shape, int]] = {}
        holders: list[list[str]] = []
        in_use: set[str] = set()
        for shape in self.shapes:
            holders.append([])
            for i, dim in enumerate(shape.dims):
                name = dim.name if isinstance(dim, syntax.Name) else None
                if name and name != "_" and name not in self.outside and name not in bound:
                    bound.add(name)
                    in_use.add(name)
                    holders[-1].append(name)
                    continue
                holder = self.holder(f"{shape.input}_{'dims' if i in shape.packs else i}", in_use)
                in_use.add(holder)
                holders[-1].append(holder)
                if name != "_":
                    places[solving.Equation(dim, holder)] = shape, i
        new = {name for shape in self.shapes for name in shape.names()} - self.outside - bound
        solutions: list[solving.Solution] = []
        with context.reporting():
            scalar = [equation for equation, (shape, i) in places.items() if i not in shape.packs]
            solutions = solving.solve(scalar, new, self.outside | bound)
        if context.failed:
            for name in new - {solution.name.name for solution in solutions}:
                block.scope.names[name] = Binding(None, self.shapes[0].node.span, "a dim")
        used_up = {solution.equation for solution in solutions if solution.uses_it_up}
        solved: dict[str, list[solving.Solution]] = {}
        for solution in solutions:
            solved.setdefault(places[solution.equation][0].input, []).append(solution)
        compared: dict[str, list[tuple[solving.Equation, int]]] = {}
        for equation, (shape, i) in places.items():
            if equation not in used_up:
                compared.setdefault(shape.input, []).append((equation, i))
        for shape, names in zip(self.shapes, holders, strict=True):
            unpack = partial(self.unpack, shape, names, bound)
            provides = [*names, *([] if self.tensor else [shape.input])]
            needs = block.needs(shape.layout, *self.bound_packs(shape).values())
            block.add(Urgency.CHECK, shape.node.span, unpack, needs, provides)
            for solution in solved.get(shape.input, ()):
                needs = block.needs(solution.factor, solution.amount)
                run = partial(self.solve, shape, solution)
                block.add(Urgency.CHECK, solution.name.span, run, needs, [solution.name.name])
            for equation, i in compared.get(shape.input, ()):
                needs = block.needs(equation.formula) | {equation.dim}
                run = partial(self.compare, shape, i, equation.dim)
                block.add(Urgency.CHECK, equation.formula.span, run, needs)

    def unpack(self, shape: Shape, names: list[str], bound: set[str]) -> None:
        block = self.block
        dims = block.checker.shape(self.tensor_of(shape))
        layout = self.layouts[shape.input] = read_layout(block.checker, shape.layout, shape.node)
        if layout:
            dims = layout.to_written(dims)
        targets = []
        for i, (name, dim) in enumerate(zip(names, shape.dims, strict=True)):
            local = self.local(name) if name in bound else name
            targets.append(make.var(local, shape.type_at(i), span=dim.span))
            block.declare(name, Binding(targets[-1], dim.span, "a dim"))
            place = records.place_in(shape.input, shape.dims, shape.packs, i)
            if name in bound:
                block.context.record.origins[dim.span] = records.Origin(place, (), bool(layout))
            else:
                self.places[name] = place
        if len(shape.packs) > 1:
            self.split(shape, dims, targets)
        elif shape.packs and len(targets) == 1:
            block.steps.append(Assign(targets[0], dims))
        else:
            rank = f"{len(targets) - 1} or more" if shape.packs else len(targets)
            failure = self.failure(shape, shape.node, f"its rank must be {rank}")
            block.steps.append(
                Unpack(tuple(targets), min(shape.packs, default=None), dims, failure)
            )
        shape.known = list(targets)
        self.refine(shape)

    def split(self, shape: Shape, dims: Expr, targets: list[Var]) -> None:
        block, free = self.block, self.free[shape.input]
        lengths = {
            i: make.length(block.checker.expect(pack, SHAPE, "a pack"))
            for i, pack in self.bound_packs(shape).items()
        }
        least = packs.width([i for i in range(len(targets)) if i != free], lengths)
        failure = self.failure(shape, shape.node, "its rank must be ", least, " or more")
        block.check(make.compare(">=", make.length(dims), least), failure)
        block.steps += map(Assign, targets, packs.parts(dims, len(targets), free, lengths))

    def refine(self, shape: Shape) -> None:
        if not self.tensor:
            best = shape.formula(shape.known, self.layouts[shape.input])
            if len(shape.packs) > 1:
                # Where a bound pack's length is unknown, the parts tell less than the whole.
                best = make.call(builtins.SAME, SHAPE, make.shape_of(self.tensor_of(shape)), best)
            self.block.scope.fields[shape.input, "shape"] = best

    def compare(self, shape: Shape, index: int, holder: str) -> None:
        block, dim = self.block, shape.dims[index]
        actual = block.checker.name(syntax.Name(dim.span, holder, holder))
        if isinstance(dim, syntax.Name):
            other = block.checker.binding(dim)
            if other.expr and other.expr.type not in (actual.type, NUMBER):
                if other.what in ("an input", "a type variable"):
                    raise collision(dim.name, dim.span, other.span, other.what)
        wanted = block.checker.expect(dim, actual.type, "a pack" if actual.type.item else "a dim")
        reason: tuple[str | Expr, ...] = (f"{dim.text} is ", wanted, ", not ", actual)
        if isinstance(wanted, Const):
            reason = (f"expected {wanted.value}, not ", actual)
        block.check(make.equals(wanted, actual), self.failure(shape, dim, *reason))
        if isinstance(wanted, Var | Const):
            shape.known[index] = wanted
            self.refine(shape)

    def solve(self, shape: Shape, solution: solving.Solution) -> None:
        block, name, dim = self.block, solution.name.name, solution.equation.formula
        zero = make.const(0)
        value = amount = block.checker.expect(solution.amount, INT, "a dim")
        nonnegative = isinstance(solution.amount, syntax.Name)
        may_be_zero = False
        if solution.factor:
            factor = block.checker.expect(solution.factor, INT, "a dim's factor")
            named = () if isinstance(factor, Const) else (f"{solution.factor.text} = ",)
            if not is_positive(factor, block.context.positive):
                nonnegative, may_be_zero = False, True
                reason = f"{name} cannot be told, as {solution.factor.text} is 0"
                block.check(make.compare("!=", factor, zero), self.failure(shape, dim, reason))
            failure = self.failure(shape, dim, amount, " is not divisible by ", *named, factor)
            block.check(make.compare("==", make.arithmetic("%", amount, factor), zero), failure)
            value = make.arithmetic("//", amount, factor)
        if not nonnegative:
            failure = self.failure(shape, dim, f"{name} would be negative")
            block.check(make.compare(">=", value, zero), failure)
        target = make.var(self.local(name), INT, span=solution.name.span)
        block.steps.append(
            Assign(target, make.call(builtins.ISQRT, INT, value) if solution.squared else value)
        )
        if solution.squared:
            square = make.arithmetic("*", target, target)
            failure = self.failure(shape, dim, value, " is not a square")
            block.check(make.compare("==", square, value), failure)
        block.declare(name, Binding(target, solution.name.span, "a dim"))
        told = records.solved(solution, self.places, may_be_zero, not nonnegative)
        block.context.record.origins[solution.name.span] = records.Origin(*told, bool(shape.layout))
