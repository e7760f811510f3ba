"""Lowers the body of a spec, and of each of its cases, into steps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from opgen.compiler import patterns, syntax
from opgen.compiler.block import Block, collision
from opgen.compiler.coercion import settled
from opgen.compiler.narrowing import add_dtype_checks
from opgen.compiler.parameters import add_value_bounds
from opgen.compiler.results import Results
from opgen.compiler.schedule import Urgency
from opgen.compiler.scope import Binding, Reported
from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.frozen import replace
from opgen.ir import make
from opgen.ir.formula import Expr, Var
from opgen.ir.steps import Assign, Branch, Fail, Failure, Step
from opgen.ir.types import NONE, NOTHING, Know, Type, join, seq
from opgen.spec.model import Body, Case, Spec

MAX_CASES = 40


def checked_texts(body: Body) -> Iterator[Text]:
    """The formulas of a body's patterns and requirements, and its `when`."""
    texts = [body.when] if isinstance(body, Case) else []
    for spec in body.inputs.values():
        texts += [
            spec.shape,
            spec.layout,
            *((spec.values.min, spec.values.max) if spec.values else ()),
        ]
    return filter(None, [*texts, *(requirement.check for requirement in body.require)])


def _reached(start: set[str], following: Mapping[Any, set[str]]) -> set[str]:
    found, pending = set(start), list(start)
    while pending:
        fresh = following.get(pending.pop(), set()) - found
        found |= fresh
        pending += fresh
    return found


class Lowering:
    def __init__(self, top: Block, spec: Spec, results: Results) -> None:
        self.top = top
        self.context = top.context
        self.spec = spec
        self.results = results
        # Each case that can be reached, and the test that tells if it applies.
        self.cases: list[tuple[Case, Expr]] = []
        self.shapes = [patterns.read_shapes(self.context, b.inputs) for b in (spec, *spec.cases)]
        # Top-level `let` names that stand between a case's names and a case's own formulas.
        self.sunk: dict[Text, Text] = {}

    def run(self) -> None:
        spec, top = self.spec, self.top
        dims = [{n for s in shapes for n in s.names()} | broken for shapes, broken in self.shapes]
        later: set[str] = set(spec.let)
        if spec.cases:
            bound = [{*case.let, *names} for case, names in zip(spec.cases, dims[1:], strict=True)]
            common = set.intersection(*bound)
            # A pattern at the top level waits for the cases if they all define one of its names, or
            # if they all bind it and the pattern's input may be absent.
            awaited = common.intersection(*(case.let for case in spec.cases))
            firm = [s for s in self.shapes[0][0] if not spec.inputs[s.input].optional]
            awaited |= common.difference(*(shape.names() for shape in firm))
            outer = top.scope.names.keys() | later | (dims[0] - awaited)
            shared = common - outer
            self._add_cases(shared, outer)
            later |= shared
        lets = {name: text for name, text in spec.let.items() if name not in self.sunk}
        self._lower(top, None, lets, later)

    def _lower(
        self, block: Block, index: int | None, lets: Mapping[Text, Text], later: set[str]
    ) -> None:
        case = None if index is None else self.spec.cases[index]
        body = case or self.spec
        shapes, broken = self.shapes[0 if index is None else index + 1]
        seen = block.scope.names.keys() | later
        for name in broken - seen:
            block.scope.names[name] = Binding(None, self.spec.op[0].span, "a dim")
        # What is required to be given decides which patterns are sure to apply.
        waiting, block.tasks = block.tasks, []
        for requirement in body.require:
            block.add_requirement(requirement)
        requirements = [task for task in block.tasks if task.needs]
        block.tasks = [task for task in block.tasks if not task.needs]
        block.run()
        block.tasks = waiting
        with self.context.reporting():
            self._check_lets(shapes, lets)
        if case:
            add_dtype_checks(block, case.inputs, case.when)
        patterns.add_patterns(block, shapes, later)
        add_value_bounds(block, body.inputs)
        block.tasks += requirements
        for name, text in lets.items():
            block.add_let(name, text)
        for part in self.results.parts(case):
            self.results.add(block, part)
        if case is None:
            self.results.add_count_check(block)
        block.run()

    def _check_lets(self, shapes: list[patterns.Shape], lets: Mapping[Text, Text]) -> None:
        """A pattern may name a `let` to be checked against, but not one that it seems to bind."""
        cases = self.spec.cases if shapes is self.shapes[0][0] else ()
        defined: dict[str, list[tuple[Text, Text]]] = {}
        for own in (*(case.let for case in cases), lets):
            for item in own.items():
                defined.setdefault(item[0], []).append(item)
        for shape, dim in ((s, d) for s in shapes for d in s.dims if d.text in defined):
            stated = defined[dim.text]
            in_cases = any(dim.text in case.let for case in cases)
            texts = [case.when for case in cases if case.when] if in_cases else []
            texts += [formula for _, formula in stated]
            reads = self.top.needs(*map(self.context.parse, texts))
            if reads <= shape.names().keys() and not any("given" in t for t in texts):
                raise collision(dim.text, stated[0][0].span, dim.span, f"a dim of `{shape.input}`")

    def _add_cases(self, shared: set[str], outer: set[str]) -> None:
        spec, top, context = self.spec, self.top, self.context
        if len(spec.cases) > MAX_CASES:
            raise mistake(spec.cases[MAX_CASES].span, f"an op has at most {MAX_CASES} cases")
        needs: set[str] = set()
        for case in spec.cases:
            self._check_case(case, outer)
            texts = [*checked_texts(case), *case.let.values()]
            holes = [p for r in case.require for p in top.message_of(r) if not isinstance(p, str)]
            results = [node for part in self.results.parts(case) for node in part.nodes]
            needs |= top.needs(*map(context.parse, texts), *holes, *results) | set(case.inputs)
        reads = {name: top.needs(context.parse(text)) for name, text in spec.let.items()}
        readers: dict[str, set[str]] = {}
        for name, read in reads.items():
            for other in read:
                readers.setdefault(other, set()).add(name)
        between = _reached(shared, readers) & _reached(needs, reads)
        self.sunk = {name: text for name, text in spec.let.items() if name in between}
        shared |= self.sunk.keys()
        provides = shared | self.results.per_case
        needs = needs.union(*(reads[name] for name in self.sunk)) - provides
        top.add(
            Urgency.CASES, spec.cases[0].span, lambda: self._run_cases(provides), needs, provides
        )

    def _check_case(self, case: Case, outer: set[str]) -> None:
        for name in case.let:
            with self.context.reporting():
                if name in outer and name not in self.top.scope.names:
                    earlier = [n.span for n in self.spec.let if n == name]
                    earlier += [
                        s.names()[name].span for s in self.shapes[0][0] if name in s.names()
                    ]
                    what = "a `let` name" if name in self.spec.let else "a dim"
                    raise collision(name, name.span, earlier[0], what) if earlier else Reported
        for name, spec in case.inputs.items():
            if name not in self.spec.inputs:
                help = did_you_mean(name, self.spec.inputs) or "declare it under the op's `inputs`"
                raise mistake(name.span, f"`{name}` is not an input", help)
            if spec.optional or spec.variadic or spec.list or spec.type:
                raise mistake(
                    name.span,
                    "a case may state an input's `shape`, `dtype`, `layout` and `values` only",
                )

    def _run_cases(self, provides: set[str]) -> None:
        lowered = self._each_case({})
        if self.context.failed:
            raise Reported
        wanted = {name: self._common_type(name, lowered) for name in sorted(provides)}
        if any(
            isinstance(expr := block.scope.names[name].expr, Var) and expr.type != type_
            for _, block in lowered
            for name, type_ in wanted.items()
            if not name.startswith("export")
        ):
            lowered = self._each_case(wanted)
            if self.context.failed:
                raise Reported
        decided = all(test is None or test.know == Know.ALL for test, _ in lowered)
        for name, type_ in wanted.items():
            self._expose(name, type_, [block for _, block in lowered], decided)
        steps: tuple[Step, ...] = (Fail(self._no_case()),)
        for test, block in reversed(lowered):
            own = tuple(block.steps)
            steps = own if test is None else (Branch(test, own, steps, is_case=True),)
        self.top.steps += steps
        unmatched: Expr = make.const(True)
        for case, (test, _) in zip(self.spec.cases, lowered, strict=False):
            self.cases.append((case, make.logic("and", unmatched, test or make.const(True))))
            unmatched = make.logic("and", unmatched, make.negation(test)) if test else unmatched

    def _each_case(self, wanted: dict[str, Type]) -> list[tuple[Expr | None, Block]]:
        """Each case's test, or None where it is sure to hold, and its steps."""
        lowered: list[tuple[Expr | None, Block]] = []
        passed: list[Expr] = []
        for index, case in enumerate(self.spec.cases):
            block, test = self.top.inner(*passed), None
            if lowered and lowered[-1][0] is None and not self.context.failed:
                self.context.warn(
                    case.span, "this case cannot be reached: one before it always applies"
                )
                break
            if case.when:
                with self.context.reporting():
                    test = block.checker.test(self.context.parse(case.when), "a `when`")
            if test:
                if not block.scope.allows(test) and case.when:
                    self.context.warn(
                        case.when.span, "this case cannot be reached: its `when` never holds here"
                    )
                elif any(test == make.negation(earlier) for earlier in passed) and case.when:
                    self.context.warn(
                        case.when.span,
                        "this case cannot be reached: an earlier one has the same `when`",
                    )
                always = test.total and not block.scope.allows(make.negation(test))
                block = self.top.inner(*passed, test)
                passed.append(make.negation(test))
                test = None if always else test
            block.wanted_types = wanted
            lets = case.let | self.sunk
            self._lower(block, index, lets, set(lets))
            lowered.append((test, block))
        return lowered

    def _common_type(self, name: str, lowered: list[tuple[Expr | None, Block]]) -> Type:
        if name.startswith("export"):
            return NONE
        bindings = [block.scope.names[name] for _, block in lowered]
        types = [
            block.own_types.get(name) or getattr(binding.expr, "type", NOTHING)
            for binding, (_, block) in zip(bindings, lowered, strict=True)
        ]
        result = NOTHING
        for binding, type_ in zip(bindings, types, strict=True):
            if binding.parenthesized and not type_.item and any(other.item for other in types):
                type_ = seq(type_)
            joined = join(result, type_)
            if joined is None:
                raise mistake(
                    binding.span, f"`{name}` is {type_} here, but {result} in an earlier case"
                )
            result = joined
        return settled(result)

    def _expose(self, name: str, type_: Type, blocks: list[Block], decided: bool) -> None:
        """Makes a name that every case binds visible after them."""
        bindings = [block.scope.names[name] for block in blocks]
        guards = [binding.needs for binding in bindings if binding.needs]
        needs = frozenset.intersection(*guards) if guards else frozenset()
        if guards and not needs:
            return
        know = min(b.expr.know for b in bindings if b.expr) if decided else Know.NOTHING
        target = make.var(self.results.locals.get(name, name), type_, know, bindings[0].span)
        for block, binding in zip(blocks, bindings, strict=True):
            if binding.expr and not isinstance(binding.expr, Var):
                block.steps.append(Assign(target, binding.expr))
        self.top.scope.names[name] = replace(
            bindings[0],
            expr=target,
            needs=needs,
            parenthesized=all(b.parenthesized for b in bindings),
        )

    def _no_case(self) -> Failure:
        nodes = [self.context.parse(case.when) for case in self.spec.cases if case.when]
        span = self.spec.cases[0].span
        text = "; ".join(node.text for node in nodes)
        values = self.top.values_in(syntax.Tuple(span, text, tuple(nodes)), ", with ")
        return Failure("case", text, (f"none of its cases applies ({text})", *values), span)
