"""Breaks generated lines where a person would: at the outermost brackets and operators first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

WIDTH = 100


class Break(NamedTuple):
    """`flat` while its group fits on one line; otherwise `broken`, a new line and `then`."""

    flat: str = " "
    broken: str = ""
    then: str = ""


class Group:
    """Parts whose breaks are taken together or not at all, indented by `indent` if they are."""

    __slots__ = ("flat", "indent", "make")

    def __init__(self, parts: list[Doc], indent: int = 0) -> None:
        self.make: Callable[[], list[Doc]] = parts.copy
        self.indent = indent
        # Its text on one line.
        self.flat = _flat(parts)

    @staticmethod
    def later(make: Callable[[], list[Doc]], flat: str, indent: int = 0) -> Group:
        """Most groups fit on their line, and so never need their parts."""
        group = Group.__new__(Group)
        group.make, group.flat, group.indent = make, flat, indent
        return group

    @property
    def parts(self) -> list[Doc]:
        return self.make()


class Indented:
    """Parts that break with the group around them, one level further in."""

    __slots__ = ("indent", "parts")

    def __init__(self, parts: list[Doc], indent: int) -> None:
        self.parts = parts
        self.indent = indent


class IfBroken(NamedTuple):
    """Text that appears only if its group is broken, such as a trailing comma."""

    text: str


Doc: TypeAlias = "str | Break | IfBroken | Group | Indented | list[Doc]"

SPACE = Break()
_JOINT = Break("")
_LAST_COMMA = IfBroken(",")


def _flat(parts: list[Doc]) -> str:
    text = ""
    for part in parts:
        if type(part) is str:
            text += part
        elif type(part) is Group or type(part) is Break:
            text += part.flat
        elif type(part) is list:
            text += _flat(part)
        elif type(part) is Indented:
            text += _flat(part.parts)
        elif isinstance(part, str):
            text += part
    return text


def joined(items: Iterable[Doc], *separator: Doc) -> list[Doc]:
    parts: list[Doc] = []
    for item in items:
        if parts:
            parts += separator
        parts.append(item)
    return parts


def with_commas(items: list[Doc]) -> str:
    """The items on one line."""
    return ", ".join([item if type(item) is str else _flat([item]) for item in items])


def bracketed(
    opening: Doc, items: Iterable[Doc], closing: str, indent: int = 4, last: Doc = ""
) -> Doc:
    """Items between brackets: on the same line, on one line of their own, or one to a line."""
    if not (docs := list(items)):
        return [opening, closing]

    def parts() -> list[Doc]:
        inner = Group([*joined(docs, ",", SPACE), last if docs[1:] else ""])
        return [Indented([_JOINT, inner], indent), _JOINT, closing]

    return [opening, Group.later(parts, with_commas(docs) + closing)]


def listed(opening: Doc, items: Iterable[Doc], closing: str) -> Doc:
    """`bracketed`, with a comma after the last of several items that stand one to a line."""
    return bracketed(opening, items, closing, 4, _LAST_COMMA)


def render(doc: Doc, indent: int = 0, width: int = WIDTH) -> str:
    """The lines of `doc`, each starting at least `indent` columns in."""
    line = _unbroken(doc) if type(doc) is list else _unbroken([doc])
    if line is not None and indent + len(line) <= width:
        return " " * indent + line
    out = [" " * indent]
    column = indent
    # Only the parts of a group that does not fit get here, in stacks of what is left of each.
    stack: list[tuple[list[Doc], int]] = []
    pending, level = [doc], indent
    while True:
        if not pending:
            if not stack:
                return "".join(out)
            pending, level = stack.pop()
            continue
        part = pending.pop()
        if isinstance(part, str):
            out.append(part)
            column += len(part)
        elif type(part) is list:
            pending += part[::-1]
        elif type(part) is Break:
            out.append(f"{part.broken}\n{' ' * level}{part.then}")
            column = level + len(part.then)
        elif type(part) is Group or type(part) is Indented:
            if type(part) is Group and _fits(width - column - len(part.flat), pending, stack):
                out.append(part.flat)
                column += len(part.flat)
            else:
                stack.append((pending, level))
                pending, level = part.parts[::-1], level + part.indent
        elif type(part) is IfBroken:
            out.append(part.text)


def _unbroken(parts: list[Doc]) -> str | None:
    """The text on one line; None if there is a break that belongs to no group."""
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part
        elif type(part) is Group:
            text += part.flat
        elif type(part) is list and (inner := _unbroken(part)) is not None:
            text += inner
        else:
            return None
    return text


def _fits(room: int, pending: list[Doc], stack: list[tuple[list[Doc], int]]) -> bool:
    """Whether there is room for what must follow on the same line."""
    depth = len(stack)
    parts: list[Iterator[Doc]] = [reversed(pending)]
    while room >= 0:
        part = next(parts[-1], None)
        if part is None:
            parts.pop()
            if not parts:
                if not depth:
                    return True
                depth -= 1
                parts.append(reversed(stack[depth][0]))
        elif isinstance(part, str):
            room -= len(part)
        elif isinstance(part, Break):
            return room >= len(part.broken)
        elif isinstance(part, IfBroken):
            room -= len(part.text)
        else:
            parts.append(iter(part if isinstance(part, list) else part.parts))
    return False
