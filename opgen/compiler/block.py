"""A list of steps under construction: the top level of a rule, one case, or one guarded input."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from opgen.compiler import op_calls, parser, syntax
from opgen.compiler.checker import Checker
from opgen.compiler.coercion import coerce, settled
from opgen.compiler.growth import MAX_FACTORS, factors
from opgen.compiler.records import Mention
from opgen.compiler.schedule import Task, Urgency, in_order
from opgen.compiler.scope import Binding, Context, Scope, Site, given
from opgen.compiler.substitution import Described
from opgen.diagnostics import Diagnostic, Span, SpecError, Text, mistake
from opgen.frozen import replace
from opgen.ir import make
from opgen.ir.formula import Const, Expr, Param, Var, located
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Check,
    Failure,
    ForEach,
    Refusing,
    Step,
    rewritten,
    with_formulas,
)
from opgen.ir.types import BOOL, INT, TENSOR, Know, Type
from opgen.spec.model import Requirement


@dataclass
class Block:
    scope: Scope
    # The names of the outputs that formulas can read.
    outputs: frozenset[str] = frozenset()
    steps: list[Step] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    # The `let` formulas in reach, in the order in which they run.
    lets: dict[str, Assign] = field(default_factory=dict)
    # The type of each `let` before `()` was settled, and the type that other cases need it to have.
    own_types: dict[str, Type] = field(default_factory=dict)
    wanted_types: dict[str, Type] = field(default_factory=dict)
    # Some test on the way here may be undecided.
    undecided: bool = False
    # How many of the scope's facts are sure to hold after the steps, and the calls of ops so far.
    facts: int = 0
    called: dict[object, Expr] = field(default_factory=dict)
    # Its formulas only ask about a call, and so must add no checks.
    is_claim: bool = False

    @property
    def context(self) -> Context:
        return self.scope.context

    @property
    def checker(self) -> Checker:
        site = None if self.is_claim else Site(self.steps, self.facts, self.called)
        return Checker(replace(self.scope, site=site))

    def inner(self, *facts: Expr) -> Block:
        scope = self.scope.copy()
        for fact in facts:
            scope = scope.assuming(fact)
        undecided = self.undecided or any(fact.know != Know.ALL for fact in facts)
        block = Block(scope, self.outputs, lets=dict(self.lets), undecided=undecided)
        return replace(block, facts=len(scope.facts), called=dict(self.called))

    def needs(self, *nodes: syntax.Node | None) -> set[str]:
        """The names that formulas wait for. An output is `y.shape` or `y.dtype`."""
        names: set[str] = set()
        for node in filter(None, nodes):
            free = syntax.free_names(node).keys()
            names |= free - self.outputs
            pending = [node] if free & self.outputs else []
            while pending:
                part = pending.pop()
                owner = part.owner if isinstance(part, syntax.Field) else part
                if isinstance(owner, syntax.Name) and owner.name in free & self.outputs:
                    is_dtype = isinstance(part, syntax.Field) and part.name == "dtype"
                    names.add(f"{owner.name}.{'dtype' if is_dtype else 'shape'}")
                else:
                    pending += syntax.children(part)
        return names

    def add(
        self,
        urgency: Urgency,
        span: Span,
        run: Callable[[], None],
        needs: Iterable[str] = (),
        provides: Iterable[str] = (),
    ) -> None:
        self.tasks.append(Task(urgency, set(needs), set(provides), span, run))

    def run(self) -> None:
        """Runs the tasks. The names of one that has a mistake raise no further ones."""
        for task in in_order(self.tasks):
            count = len(self.steps)
            with self.context.reporting():
                task.run()
            self.steps[count:] = placed(self.steps[count:], task.span)
            for name in task.provides if self.context.failed else ():
                self.scope.names.setdefault(name, Binding(None, task.span, "a name"))

    def declare(self, name: str, binding: Binding) -> None:
        if earlier := self.scope.names.get(name):
            raise collision(name, binding.span, earlier.span, earlier.what)
        self.scope.names[name] = binding
        self.context.record.declared.append(Mention(binding.span, name, binding))

    def assign(self, name: str, value: Expr, span: Span) -> Var:
        target = make.var(name, value.type, value.know, span)
        self.steps.append(Assign(target, value))
        return target

    def check(self, test: Expr, failure: Failure) -> None:
        message = tuple(
            str(part.value) if isinstance(part, Const) and part.type == INT else part
            for part in failure.message
        )
        self.steps.append(Check(test, replace(failure, message=message)))
        self.scope = self.scope.assuming(test)
        self.facts = len(self.scope.facts)

    def where_present(self, name: str, fill: Callable[[Block, Expr], None]) -> None:
        """Adds steps for a parameter if it is given, or for each tensor if it has several."""
        binding = self.scope.names[name]
        param = binding.expr
        assert isinstance(param, Param)
        if param.type.item == TENSOR:
            tensor = make.var(self.context.fresh("x"), TENSOR, Know.ALL)
            inner = self.inner()
            fill(inner, tensor)
            self.steps.append(ForEach(tensor, param, tuple(inner.steps)))
        elif self.scope.has_any(binding.needs):
            fill(self, param)
        else:
            inner = self.inner(given(name))
            fill(inner, param)
            self.steps.append(Branch(given(name), tuple(inner.steps)))

    def add_let(self, name: Text, formula: Text) -> None:
        node = self.context.parse(formula)

        def run() -> None:
            wanted = self.wanted_types.get(name)
            value = self.checker.check(node, nesting=wanted.nesting if wanted else 0)
            self.own_types[name] = value.type
            if isinstance(value, Described):
                self.declare(name, Binding(value, name.span, "a `let` name"))
                return
            parenthesized = self.checker.is_parenthesized(node)
            value = coerce(value, wanted or settled(value.type), node, f"`{name}`")
            self.context.factors[name] = count = factors(value, self.context.factors)
            if count > MAX_FACTORS:
                raise mistake(
                    node.span, f"this number could have more than {64 * MAX_FACTORS} bits"
                )
            target = make.var(str(name), wanted or value.type, value.know, name.span)
            # A flag that only says what was given keeps that meaning for `given` to be proved.
            is_flag = value.type == BOOL and value.know == Know.ALL and value.total
            expr = value if is_flag and not self.needs(node) else target
            self.declare(name, Binding(expr, name.span, "a `let` name", frozenset(), parenthesized))
            self.lets[name] = Assign(target, value, eager=name in self.context.unread)
            self.steps.append(self.lets[name])

        self.add(Urgency.FORMULA, name.span, run, self.needs(node), [name])

    def message_of(self, requirement: Requirement) -> list[str | syntax.Node]:
        with self.context.reporting():
            return parser.parse_message(requirement.message) if requirement.message else []
        return []

    def add_requirement(self, requirement: Requirement) -> None:
        node = self.context.parse(requirement.check)
        parts = self.message_of(requirement)

        def run() -> None:
            if op_calls.required(self.checker, node):
                if requirement.message:
                    reason = "an op that is called gives its own messages"
                    raise mistake(requirement.message.span, reason, "remove this one")
                return
            test = self.checker.expect(node, BOOL, "a requirement")
            failing = self.checker.under(make.negation(test))
            message: list[str | Expr] = []
            with self.context.reporting():
                message = [p if isinstance(p, str) else shown(failing, p) for p in parts]
            if not parts:
                message = [f"requires {node.text}", *self.values_in(node, ", but ")]
            self.check(test, Failure("require", node.text, tuple(message), node.span))

        needs = self.needs(node, *(part for part in parts if not isinstance(part, str)))
        self.add(Urgency.CHECK, node.span, run, needs)

    def values_in(self, node: syntax.Node, lead: str) -> list[str | Expr]:
        """`a = 1, b = 2` for the names in a formula, after `lead`."""
        parts: list[str | Expr] = []
        for name, use in syntax.free_names(node).items():
            binding = self.scope.names.get(name)
            if not (binding and binding.expr and self.scope.has_any(binding.needs)):
                continue
            if binding.what == "an output":
                continue
            label, value = name, shown(self.checker, use)
            if binding.expr.type == TENSOR:
                label = f"{name}.shape"
                if f"{name}.value" in node.text:
                    label, value = f"{name}.value", self.checker.value(binding.expr)
                elif f"{name}.dtype" in node.text:
                    label = f"{name}.dtype"
                    value = self.checker.field(syntax.Field(use.span, label, use, "dtype"))
            parts += [f"{', ' if parts else lead}{label} = ", value]
        return parts


def placed(steps: Iterable[Step], span: Span) -> tuple[Step, ...]:
    """The steps, with `span` for what the compiler has added to the spec's own formulas."""

    def change(step: Step) -> Step:
        own = step.failure.span if isinstance(step, Refusing) else span
        step = with_formulas(step, partial(located, span=own))
        if isinstance(step, BindDtype):
            return replace(step, inputs=tuple(located(x, step.span) for x in step.inputs))
        if isinstance(step, ForEach):
            return replace(step, tensors=located(step.tensors, own))
        return step

    return rewritten(steps, change)


def shown(checker: Checker, node: syntax.Node) -> Expr:
    """A formula for a message, in which a tensor stands for its shape."""
    value = checker.check(node)
    if value.type == TENSOR:
        return checker.shape(value)
    if value.type.item == TENSOR:
        tensor = make.item_of(value, checker.scope.loop_name("t"))
        return make.comprehension(make.shape_of(tensor), [tensor], [value])
    return coerce(value, settled(value.type), node, "this")


def collision(name: str, span: Span, earlier: Span, what: str) -> SpecError:
    return SpecError(
        Diagnostic(
            span,
            f"`{name}` is already {what}",
            "inputs, attributes, type variables, dims and `let` names share one scope: rename one",
            related=((earlier, f"`{name}` is first defined here"),),
        )
    )
