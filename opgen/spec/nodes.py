"""A YAML document as plain nodes. Scalars stay text until a model's field says what they are."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias, cast

from opgen.diagnostics import Span, SpecError, Text, mistake


class Scalar(NamedTuple):
    text: Text
    # Written without quotes or a block indicator, so that it may be a number or null.
    plain: bool

    @property
    def span(self) -> Span:
        return self.text.span


class Items(NamedTuple):
    items: list[Node]
    span: Span


class Entries(NamedTuple):
    entries: dict[Text, Node]
    span: Span

    def get(self, key: str) -> Node | None:
        return self.entries.get(cast(Text, key))


Node: TypeAlias = Scalar | Items | Entries


def is_null(node: Node) -> bool:
    return (
        isinstance(node, Scalar) and node.plain and node.text in ("", "~", "null", "Null", "NULL")
    )


def written(node: Node) -> str:
    return node.span.source.text[node.span.start : node.span.end]


def first_line(node: Node) -> Span:
    source, start, end = node.span.source, node.span.start, node.span.end
    line_end = source.text.find("\n", start, end)
    return node.span if line_end < 0 else Span(source, start, line_end)


def expected(what: str, node: Node, help: str | None = None) -> SpecError:
    return mistake(node.span, f"expected {what}, found {described(node)}", help)


def described(node: Node) -> str:
    """What an error says that it found."""
    if isinstance(node, Items):
        return "a list"
    if isinstance(node, Entries):
        return "a mapping"
    return quoted(node.text) if node.text else "nothing"


def quoted(text: str) -> str:
    """Text from a spec, short and on one line, for a message."""
    line = " ".join(text.split())
    return f"`{line}`" if len(line) <= 60 else f"`{line[:57]}...`"
