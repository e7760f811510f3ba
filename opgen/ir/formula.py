"""Typed formulas, as passes and targets read them.

Their meaning is that of `opgen.runtime`: integers are unbounded, `//` and `%` round down, and any
value, a whole sequence included, may be unknown. Operands are evaluated from left to right.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import TypeVar

from opgen.diagnostics import Span
from opgen.frozen import frozen, replace
from opgen.ir.builtins import Builtin
from opgen.ir.types import Know, Type


@frozen
class Expr:
    type: Type
    know: Know
    # Evaluating it can neither fail nor add a condition, so a target may do so needlessly.
    total: bool
    # Its place in the spec. Only a formula that the compiler is still building has none.
    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)

    def children(self) -> tuple[Expr, ...]:
        return ()


@frozen
class Const(Expr):
    """A literal; an integer fits int64, and a float may be infinite."""

    value: int | float | bool | str | None


@frozen
class Unknown(Expr):
    """The unknown value of its type."""


@frozen
class Var(Expr):
    """A local: a dim, a pack, a `let`, a type variable or a loop variable."""

    name: str


@frozen
class Param(Expr):
    """An input, an attribute or `output_count` as passed. An optional one is present here."""

    name: str


@frozen
class Given(Expr):
    """Whether the caller passed an optional parameter."""

    name: str


@frozen
class Dtypes(Expr):
    """The members of a set of the signature at the call's opset. Only `in` searches it."""

    name: str


@frozen
class Unary(Expr):
    """`-` on a number, or `not`."""

    op: str
    operand: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.operand,)


@frozen
class Binary(Expr):
    """`+ - * / // %` or a comparison, on scalars. Numeric types may mix, as in Python."""

    op: str
    left: Expr
    right: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.left, self.right)


@frozen
class Logic(Expr):
    """`a and b` is `b if a else False`; `a or b` is `True if a else b`."""

    op: str
    left: Expr
    right: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.left, self.right)


@frozen
class If(Expr):
    """Undecided, it evaluates both sides, drops one that fails, and merges the rest."""

    test: Expr
    then: Expr
    otherwise: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.test, self.then, self.otherwise)


@frozen
class Star(Expr):
    """`*sequence`, as an item of a `Seq`."""

    operand: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.operand,)


@frozen
class Seq(Expr):
    """A sequence written out. It is unknown as a whole if a starred item is."""

    items: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.items


@frozen
class Comprehension(Expr):
    """`element` for each row of `sources`, which are zipped strictly and bound to `targets`.

    A source of unknown length beside a known one gives unknown items. With no length known, or a
    `test` that is undecided for some row, the result is unknown. Every row is evaluated, in order.
    """

    element: Expr
    targets: tuple[Var, ...]
    sources: tuple[Expr, ...]
    test: Expr | None = None

    def children(self) -> tuple[Expr, ...]:
        return (*self.sources, *([self.test] if self.test else []), self.element)


@frozen
class Call(Expr):
    """A call of a built-in. An argument that was left out is a `Const` of None."""

    builtin: Builtin
    args: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.args


@frozen
class Function:
    """A namespace's function, checked for one list of argument types. Its name is unique."""

    name: str
    params: tuple[Var, ...]
    body: Expr


@frozen
class Apply(Expr):
    function: Function
    args: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.args


@frozen
class Elements(Expr):
    """An output's value: `formula`, evaluated only where that is cheap and of use.

    It is unknown without being evaluated if `shape` is not fully known or is above the size cap, or
    if `sources` is not empty and none of those tensors (or variadic inputs) has a value. It is also
    unknown if `lets` or `formula` fail. Of a variadic output, `shape` and `formula` hold one
    sequence per tensor, and the cap is on their total.

    Where that tells no element, `value_range` may tell the least and the greatest. It only adds
    precision to later calls, so a target whose tensors cannot carry it leaves it out.
    """

    shape: Expr
    sources: tuple[Param, ...]
    lets: tuple[tuple[Var, Expr], ...]
    formula: Expr
    value_range: Expr | None = None

    def children(self) -> tuple[Expr, ...]:
        lets = (value for _, value in self.lets)
        return (self.shape, *self.sources, *lets, self.formula, *filter(None, [self.value_range]))


def with_children(expr: Expr, parts: Sequence[Expr]) -> Expr:
    """`expr` with other operands, in the order of `children`."""
    match expr:
        case Unary() | Star():
            return replace(expr, operand=parts[0])
        case Binary() | Logic():
            return replace(expr, left=parts[0], right=parts[1])
        case If():
            return replace(expr, test=parts[0], then=parts[1], otherwise=parts[2])
        case Seq():
            return replace(expr, items=tuple(parts))
        case Call() | Apply():
            return replace(expr, args=tuple(parts))
        case Comprehension():
            sources = tuple(parts[: len(expr.sources)])
            return replace(expr, sources=sources, test=expr.test and parts[-2], element=parts[-1])
        case Elements():
            own = parts[1 + len(expr.sources) :]
            lets = tuple((target, new) for (target, _), new in zip(expr.lets, own, strict=False))
            value_range = expr.value_range and own[-1]
            return replace(
                expr, shape=parts[0], lets=lets, formula=own[len(lets)], value_range=value_range
            )
    raise TypeError(f"{type(expr).__name__} has no operands to replace")


_E = TypeVar("_E", bound=Expr)


def located(expr: _E, span: Span | None) -> _E:
    """`expr`, with `span` for each part of it that has no place yet."""
    if expr.span is not None:
        return expr
    parts = expr.children()
    if any(part.span is None for part in parts):
        expr = with_children(expr, [located(part, span) for part in parts])  # type: ignore[assignment]
    return replace(expr, span=span)


def walk(expr: Expr) -> list[Expr]:
    """An expression and all that it holds, without the bodies of functions."""
    found, stack = [], [expr]
    while stack:
        found.append(node := stack.pop())
        if parts := node.children():
            stack += parts[::-1]
    return found


def variables(expr: Expr) -> set[str]:
    """The locals that an expression reads from outside itself."""
    names: set[str] = set()
    pending = [expr]
    for part in pending:
        if type(part) is Var:
            names.add(part.name)
        elif type(part) is Comprehension:
            inner = variables(part.element) | (variables(part.test) if part.test else set())
            names |= inner - {target.name for target in part.targets}
            pending += part.sources
        elif type(part) is Elements:
            inner = set[str]().union(*map(variables, part.children()))
            names |= inner - {var.name for var, _ in part.lets}
        else:
            pending += part.children()
    return names


def functions_in(exprs: Iterable[Expr]) -> list[Function]:
    """The functions that the formulas call, directly or not. Callees come before their callers."""
    found: dict[str, Function] = {}

    def visit(expr: Expr) -> None:
        for part in walk(expr):
            if isinstance(part, Apply) and part.function.name not in found:
                visit(part.function.body)
                found[part.function.name] = part.function

    for expr in exprs:
        visit(expr)
    return list(found.values())
