"""Breaks generated lines where a person would: at the outermost brackets and operators first."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

WIDTH = 100


class Break(NamedTuple):
    """`flat` while its group fits on one line; otherwise `broken`, a new line and `then`."""

    flat: str = " "
    broken: str = ""
    then: str = ""


class Group:
    """Parts whose breaks are taken together or not at all, indented by `indent` if they are."""

    __slots__ = ("indent", "parts", "width")

    def __init__(self, parts: Iterable[Doc], indent: int = 0) -> None:
        self.parts = list(parts)
        self.indent = indent
        self.width = sum(map(_width, self.parts))


class Indented(NamedTuple):
    """Parts that break with the group around them, one level further in."""

    parts: list[Doc]
    indent: int


class IfBroken(NamedTuple):
    """Text that appears only if its group is broken, such as a trailing comma."""

    text: str


Doc: TypeAlias = "str | Break | IfBroken | Group | Indented | list[Doc]"

SPACE = Break()


def _width(doc: Doc) -> int:
    if isinstance(doc, str):
        return len(doc)
    if isinstance(doc, Group):
        return doc.width
    if isinstance(doc, Break):
        return len(doc.flat)
    if isinstance(doc, IfBroken):
        return 0
    return sum(map(_width, doc.parts if isinstance(doc, Indented) else doc))


def joined(items: Iterable[Doc], *separator: Doc) -> list[Doc]:
    parts: list[Doc] = []
    for i, item in enumerate(items):
        parts += [*separator, item] if i else [item]
    return parts


def bracketed(opening: Doc, items: Iterable[Doc], closing: str, indent: int = 4) -> Doc:
    """Items between brackets: on the same line, on one line of their own, or one to a line."""
    inner = joined(items, ",", SPACE)
    if not inner:
        return [opening, closing]
    return [opening, Group([Indented([Break(""), Group(inner)], indent), Break(""), closing])]


def listed(opening: Doc, items: Iterable[Doc], closing: str) -> Doc:
    """`bracketed`, with a comma after the last of several items that stand one to a line."""
    parts = list(items)
    if len(parts) > 1:
        parts[-1] = [parts[-1], IfBroken(",")]
    return bracketed(opening, parts, closing)


def render(doc: Doc, indent: int = 0, width: int = WIDTH) -> str:
    """The lines of `doc`, each starting at least `indent` columns in."""
    out = [" " * indent]
    column = indent
    stack: list[tuple[Doc, int, bool]] = [(doc, indent, False)]
    while stack:
        part, level, flat = stack.pop()
        if isinstance(part, str):
            out.append(part)
            column += len(part)
        elif isinstance(part, Break):
            out.append(part.flat if flat else f"{part.broken}\n{' ' * level}{part.then}")
            column = column + len(part.flat) if flat else level + len(part.then)
        elif isinstance(part, IfBroken):
            out.append("" if flat else part.text)
        elif isinstance(part, Group):
            fits = flat or column + part.width + _until_break(stack) <= width
            stack += [(child, level + part.indent, fits) for child in reversed(part.parts)]
        elif isinstance(part, Indented):
            stack += [(child, level + part.indent, flat) for child in reversed(part.parts)]
        else:
            stack += [(child, level, flat) for child in reversed(part)]
    return "".join(out)


def _until_break(stack: list[tuple[Doc, int, bool]]) -> int:
    """The width of what must follow on the same line."""
    total = 0
    for entry in reversed(stack):
        pending = [entry[0]]
        while pending:
            part = pending.pop()
            if isinstance(part, str):
                total += len(part)
            elif isinstance(part, IfBroken):
                total += len(part.text)
            elif isinstance(part, Break):
                return total + len(part.broken)
            else:
                pending += reversed(part if isinstance(part, list) else part.parts)
    return total
