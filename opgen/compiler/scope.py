"""What formulas can see: the names in reach, the facts established, and the op around them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from opgen.compiler import dtype_sets, facts, parser, syntax
from opgen.compiler.dtype_sets import Groups, Members
from opgen.compiler.growth import MAX_TERMS
from opgen.compiler.homes import Homes
from opgen.compiler.records import Mention, Record
from opgen.diagnostics import Diagnostic, Span, SpecError, Text, mistake
from opgen.frozen import frozen, replace
from opgen.ir import make
from opgen.ir.formula import Expr, Function, Given
from opgen.ir.names import unused
from opgen.ir.rule import Op
from opgen.ir.steps import Step
from opgen.ir.types import BOOL, Know
from opgen.spec.limits import MAX_OPSET
from opgen.spec.model import Spec


class Reported(Exception):
    """Something that this formula needs has a mistake of its own, so it is not judged."""


class NeedsSteps(Exception):
    """A function calls an op, so it must be written out where it is used."""


class Site(NamedTuple):
    """Where a call of an op puts its steps."""

    steps: list[Step]
    # How many of the scope's facts hold there. The rest are tests within the formula.
    facts: int
    # The results of the calls that have been made by then.
    called: dict[Any, Expr]


@frozen
class Binding:
    # None if its definition has a mistake.
    expr: Expr | None
    span: Span
    what: str
    # The optional parameters of which one must be given for it to have a value.
    needs: frozenset[str] = frozenset()
    # It was written `(x)`, and so may serve as a sequence of one.
    parenthesized: bool = False


@dataclass
class Context:
    """What all the formulas of one version of an op share."""

    spec: Spec
    until: int | None
    homes: Homes
    callee: Callable[[str, Span], Op]
    # Every word of the spec, and the names made up since, which new ones must avoid.
    taken: set[str]
    record: Record
    # The names that the spec declares anywhere, in any case.
    declared: set[str] = field(default_factory=set)
    holders: set[str] = field(default_factory=set)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    failed: bool = False
    dtype_sets: dict[str, dtype_sets.Members] = field(default_factory=dict)
    # Of inputs: the key of their dtype set. Of attributes: their few choices.
    input_dtypes: dict[str, str] = field(default_factory=dict)
    choices: dict[str, Sequence[Any]] = field(default_factory=dict)
    # The attributes whose `min` is a number above 0, and the `let` names that nothing reads.
    positive: set[str] = field(default_factory=set)
    unread: set[str] = field(default_factory=set)
    # The list attributes for which a call may give one number.
    spreading: set[str] = field(default_factory=set)
    # Some list of tensors may hold None.
    has_gaps: bool = False
    functions: dict[tuple[Any, ...], Function] = field(default_factory=dict)
    # The nodes typed so far, which calls of functions could otherwise multiply without end.
    work: int = 0
    # For each `let`, how many inputs it multiplies together.
    factors: dict[str, int] = field(default_factory=dict)
    # The opsets at which an op that is called changes, and whether any op is called.
    changes: set[int] = field(default_factory=set)
    calls_ops: bool = False
    _parsed: dict[int, tuple[Text, syntax.Node]] = field(default_factory=dict)

    @property
    def since(self) -> int:
        return self.spec.since

    @property
    def definitions(self) -> set[str]:
        """The names of the functions that the namespace has or uses."""
        homes = self.homes.own, *self.homes.used_by(self.homes.own)
        return {name for home in homes for name in home.functions}

    @property
    def groups(self) -> Groups:
        return self

    def group(self, name: str, span: Span) -> Sequence[Text] | None:
        """The items of a type variable, or of a group in reach of the text at `span`."""
        home = self.homes.at(span)
        file = home.space.file
        if home is self.homes.own or not file or file.shown != span.source.path:
            if name in self.spec.dtypes:
                return self.spec.dtypes[Text(name, span)]
        return self.homes.group(name, span)

    def group_names(self, span: Span) -> list[str]:
        shared = (name for home in self.homes.in_reach(span) for name in home.groups)
        return [*self.spec.dtypes, *shared]

    def foreign_opset(self, span: Span) -> int | None:
        """Another namespace counts its own opsets: the one at which its text is read here."""
        namespace = self.homes.at(span).space.name
        if namespace == self.homes.own.space.name:
            return None
        return self.spec.borrowed.get(namespace, MAX_OPSET)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Notes a mistake and goes on, so that one run finds them all."""
        try:
            yield
        except SpecError as error:
            self.diagnostics += error.diagnostics
            self.failed = True
        except Reported:
            self.failed = True

    def spend(self, terms: int, span: Span) -> None:
        self.work += terms
        if self.work > MAX_TERMS:
            if self.work - terms > MAX_TERMS:
                raise Reported
            raise mistake(span, f"this op's formulas expand to more than {MAX_TERMS} terms")

    def warn(self, span: Span, message: str, help: str | None = None) -> None:
        self.diagnostics.append(Diagnostic(span, message, help, "warning"))

    def parse(self, text: Text) -> syntax.Node:
        if id(text) not in self._parsed:
            node: syntax.Node = syntax.Broken(text.span, text)
            with self.reporting():
                node = _parsed(text, text.span)
            self._parsed[id(text)] = text, node
        return self._parsed[id(text)][1]

    def fresh(self, base: str) -> str:
        """A name for something that the spec leaves nameless."""
        name = unused(base, self.taken)
        self.taken.add(name)
        self.declared.add(name)
        self.record.made_up.add(name)
        return name

    def dtype_set(self, name: str, items: Sequence[Text]) -> str:
        """Adds a set of dtypes to the rule, and returns its key."""
        members = dtype_sets.within(dtype_sets.resolve(items, self.groups), self.since, self.until)
        return self.add_dtype_set(name, members)

    def add_dtype_set(self, name: str, members: Members) -> str:
        while self.dtype_sets.setdefault(name, members) != members:
            name += "_"
        return name


@lru_cache(512)
def _parsed(text: Text, place: Span) -> syntax.Node:
    """The versions of an op, and the ops that extend it, have most of their formulas in common."""
    return parser.parse(text)


def words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z_][A-Za-z0-9_]*", text)


def given(name: str) -> Given:
    return Given(BOOL, Know.ALL, True, name)


@frozen
class Scope:
    context: Context
    names: dict[str, Binding]
    # The best-known `x.shape` and `x.dtype` of tensors, by (name, field).
    fields: dict[tuple[str, str], Expr]
    facts: tuple[Expr, ...] = ()
    # The loop variables that are live around the formula being read.
    loops: frozenset[str] = frozenset()
    # The functions being expanded.
    calls: tuple[str, ...] = ()
    # The formula is an output's `value_range`, so it may read those of the inputs.
    reads_ranges: bool = False
    # None where no op can be called.
    site: Site | None = None
    # The formula is the body of a function that generated code defines.
    is_shared: bool = False

    def copy(self) -> Scope:
        return replace(self, names=dict(self.names), fields=dict(self.fields))

    def note_use(self, node: syntax.Name) -> None:
        # A function's parameters mean something else in each call.
        if not self.calls:
            self.context.record.used.append(Mention(node.span, node.name, self.names[node.name]))

    def assuming(self, test: Expr) -> Scope:
        return replace(self, facts=(*self.facts, test))

    def allows(self, test: Expr) -> bool:
        return facts.possible(test, self.facts, self.context.choices)

    def has_any(self, optional: frozenset[str]) -> bool:
        """Whether one of these parameters is sure to be given. True if there are none."""
        if not optional:
            return True
        absent = [make.negation(given(name)) for name in sorted(optional)]
        return not self.allows(reduce(lambda a, b: make.logic("and", a, b), absent))

    def loop_name(self, name: str) -> str:
        """`name`, unless a loop variable of that name would hide something."""
        hidden = self.context.declared | self.loops
        return unused(name, self.context.taken | hidden) if name in hidden else name

    def inside_loop(self, name: str) -> Scope:
        return replace(self, loops=self.loops | {name})
