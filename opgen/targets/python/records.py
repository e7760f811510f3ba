"""Data from a spec as Python source that fits the line width."""

from __future__ import annotations

import re
from typing import Any

from opgen.targets.layout import WIDTH, Break, Doc, Group, joined, listed
from opgen.targets.python.literals import literal

_LONGEST_LITERAL = 68


class Code(str):
    """Source that stands as it is."""


def written(value: Any) -> Doc:
    if isinstance(value, Code):
        return str(value)
    if isinstance(value, Record):
        return value.doc
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, dict):
        return listed("{", ([literal(k), ": ", written(v)] for k, v in value.items()), "}")
    if isinstance(value, list):
        return listed("[", map(written, value), "]")
    if isinstance(value, tuple):
        items = [written(item) for item in value]
        return listed("(", [[items[0], ","]] if len(items) == 1 else items, ")")
    return literal(value)


class Record:
    """A call of a class. Keywords that are None are left out."""

    def __init__(self, name: str, /, *args: Any, **keywords: Any) -> None:
        named = [[f"{k}=", written(v)] for k, v in keywords.items() if v is not None]
        self.doc = listed(f"{name}(", [*map(written, args), *named], ")")


def one_line(text: str) -> str:
    return " ".join(text.split())


def _string(text: str) -> Doc:
    """Several literals side by side, if one would be too long."""
    lines = [""]
    for word in re.findall(r"\S{1,6}\s?|\s", text) if len(literal(text)) > _LONGEST_LITERAL else ():
        is_full = len(literal(lines[-1] + word)) > _LONGEST_LITERAL
        if is_full and (lines[-1].endswith(" ") or len(literal(lines[-1])) > _LONGEST_LITERAL):
            lines.append("")
        lines[-1] += word
    if len(lines) == 1:
        return literal(str(text))
    return listed("(", [Group(joined(map(literal, lines), Break(" " * WIDTH)))], ")")
