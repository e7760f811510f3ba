"""Formulas as written: untyped trees that keep their place in the spec."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields

from opgen.diagnostics import Span


@dataclass(frozen=True, slots=True)
class Node:
    span: Span
    # The source of this part, for messages.
    text: str


@dataclass(frozen=True, slots=True)
class Broken(Node):
    """A formula whose mistake has been reported already."""


@dataclass(frozen=True, slots=True)
class Literal(Node):
    value: int | float | bool | str | None


@dataclass(frozen=True, slots=True)
class Name(Node):
    name: str


@dataclass(frozen=True, slots=True)
class Parens(Node):
    """`(x)`: a sequence of one where a sequence is expected, and otherwise just `x`."""

    inner: Node


@dataclass(frozen=True, slots=True)
class Prefix(Node):
    """`-`, `+`, `not`, or the `*` that unpacks."""

    op: str
    operand: Node


@dataclass(frozen=True, slots=True)
class Infix(Node):
    """Arithmetic, `and`, `or`, or one comparison. `a < b < c` is read as `a < b and b < c`."""

    op: str
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Conditional(Node):
    then: Node
    test: Node
    otherwise: Node


@dataclass(frozen=True, slots=True)
class Tuple(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Loop(Node):
    """`element for target in source if test`. With a further loop, `element` is that loop."""

    element: Node
    target: Node
    source: Node
    test: Node | None
    nested: bool


@dataclass(frozen=True, slots=True)
class Keyword(Node):
    name: str
    value: Node


@dataclass(frozen=True, slots=True)
class Invoke(Node):
    """A call. An op's `function` is `namespace.Op`."""

    function: str
    args: tuple[Node, ...]
    keywords: tuple[Keyword, ...]


@dataclass(frozen=True, slots=True)
class Field(Node):
    owner: Node
    name: str


@dataclass(frozen=True, slots=True)
class Subscript(Node):
    owner: Node
    index: Node


@dataclass(frozen=True, slots=True)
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
    if isinstance(node, Name):
        return {node.name: node}
    if isinstance(node, Invoke) and node.function == "given":
        if all(isinstance(arg, Name) for arg in node.args):
            return {}
    found: dict[str, Name] = {}
    if isinstance(node, Loop):
        bound = free_names(node.target)
        inner = free_names(node.element) | (free_names(node.test) if node.test else {})
        return free_names(node.source) | {k: v for k, v in inner.items() if k not in bound}
    for child in children(node):
        for name, use in free_names(child).items():
            found.setdefault(name, use)
    return found
