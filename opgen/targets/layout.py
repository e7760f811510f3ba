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

    __slots__ = ("flat", "indent", "parts")

    def __init__(self, parts: Iterable[Doc], indent: int = 0) -> None:
        self.parts = list(parts)
        self.indent = indent
        # Its text on one line.
        self.flat = _flat(self.parts)


class Indented(NamedTuple):
    """Parts that break with the group around them, one level further in."""

    parts: list[Doc]
    indent: int


class IfBroken(NamedTuple):
    """Text that appears only if its group is broken, such as a trailing comma."""

    text: str


Doc: TypeAlias = "str | Break | IfBroken | Group | Indented | list[Doc]"

SPACE = Break()


def _flat(parts: list[Doc]) -> str:
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part
        elif isinstance(part, list):
            text += _flat(part)
        elif isinstance(part, Indented):
            text += _flat(part.parts)
        elif not isinstance(part, IfBroken):
            text += part.flat
    return text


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
    if indent + len(line := _flat([doc])) <= width and not _breaks_anyway(doc):
        return " " * indent + line
    out = [" " * indent]
    column = indent
    # Only the parts of a group that does not fit get here.
    stack: list[tuple[Doc, int]] = [(doc, indent)]
    while stack:
        part, level = stack.pop()
        if isinstance(part, str):
            out.append(part)
            column += len(part)
        elif isinstance(part, Break):
            out.append(f"{part.broken}\n{' ' * level}{part.then}")
            column = level + len(part.then)
        elif isinstance(part, IfBroken):
            out.append(part.text)
        elif isinstance(part, list):
            stack += [(child, level) for child in reversed(part)]
        elif isinstance(part, Group) and column + len(part.flat) + _until_break(stack) <= width:
            out.append(part.flat)
            column += len(part.flat)
        else:
            stack += [(child, level + part.indent) for child in reversed(part.parts)]
    return "".join(out)


def _breaks_anyway(doc: Doc) -> bool:
    """It has a break that belongs to no group."""
    if isinstance(doc, list):
        return any(not isinstance(part, str) and _breaks_anyway(part) for part in doc)
    return not isinstance(doc, str | Group)


def _until_break(stack: list[tuple[Doc, int]]) -> int:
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
