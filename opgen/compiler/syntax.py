"""Formulas as written: untyped trees that keep their place in the spec."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields

from opgen.diagnostics import Span
from opgen.frozen import frozen


@frozen
class Node:
    span: Span
    # The source of this part, for messages.
    text: str


@frozen
class Broken(Node):
    """A formula whose mistake has been reported already."""


@frozen
class Literal(Node):
    value: int | float | bool | str | None


@frozen
class Name(Node):
    name: str


@frozen
class Parens(Node):
    """`(x)`: a sequence of one where a sequence is expected, and otherwise just `x`."""

    inner: Node


@frozen
class Prefix(Node):
    """`-`, `+`, `not`, or the `*` that unpacks."""

    op: str
    operand: Node


@frozen
class Infix(Node):
    """Arithmetic, `and`, `or`, or one comparison. `a < b < c` is read as `a < b and b < c`."""

    op: str
    left: Node
    right: Node


@frozen
class Conditional(Node):
    then: Node
    test: Node
    otherwise: Node


@frozen
class Tuple(Node):
    items: tuple[Node, ...]


@frozen
class Loop(Node):
    """`element for target in source if test`. With a further loop, `element` is that loop."""

    element: Node
    target: Node
    source: Node
    test: Node | None
    nested: bool


@frozen
class Keyword(Node):
    name: str
    value: Node


@frozen
class Invoke(Node):
    """A call. An op's `function` is `namespace.Op`."""

    function: str
    args: tuple[Node, ...]
    keywords: tuple[Keyword, ...]


@frozen
class Field(Node):
    owner: Node
    name: str


@frozen
class Subscript(Node):
    owner: Node
    index: Node


@frozen
class Slice(Node):
    owner: Node
    start: Node | None
    stop: Node | None
    step: Node | None


_FIELDS: dict[type, tuple[str, ...]] = {}


def children(node: Node) -> Iterator[Node]:
    kind = type(node)
    if kind not in _FIELDS:
        _FIELDS[kind] = tuple(field.name for field in fields(node)[2:])
    for name in _FIELDS[kind]:
        value = getattr(node, name)
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from value


def bare(node: Node) -> Node:
    while isinstance(node, Parens):
        node = node.inner
    return node


def is_star(node: Node) -> bool:
    return isinstance(node, Prefix) and node.op == "*"


def free_names(node: Node) -> dict[str, Name]:
    """The names whose values a formula reads, in order. `given(x)` does not read `x`."""
    found: dict[str, Name] = {}
    _add_free_names(node, found)
    return found


def _add_free_names(node: Node, found: dict[str, Name]) -> None:
    if type(node) is Name:
        found.setdefault(node.name, node)
    elif type(node) is Loop:
        bound = free_names(node.target)
        inner = free_names(node.element) | (free_names(node.test) if node.test else {})
        own = free_names(node.source) | {k: v for k, v in inner.items() if k not in bound}
        for name, use in own.items():
            found.setdefault(name, use)
    elif not (
        type(node) is Invoke
        and node.function == "given"
        and all(isinstance(arg, Name) for arg in node.args)
    ):
        for child in children(node):
            _add_free_names(child, found)
