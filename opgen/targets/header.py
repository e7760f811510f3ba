"""Puts the project's header at the top of a generated file, as a comment that stays one."""

from __future__ import annotations

import posixpath
import re

_MARKS = {".py": "#", ".cmake": "#", ".txt": "#", ".h": "//", ".cc": "//"}


def with_header(path: str, text: str, header: str) -> str:
    """A file that has no comments, such as `py.typed`, stays as it is."""
    suffix = posixpath.splitext(path)[1]
    if suffix not in _MARKS or not header.strip():
        return text
    lines = [_printable(line).rstrip() for line in header.rstrip().lstrip("\r\n").splitlines()]
    if suffix == ".py" and any(re.search("coding[:=]", line) for line in lines[:2]):
        # Python would take either of the first two lines for the file's encoding.
        lines = ["", "", *lines]
    if _MARKS[suffix] == "//":
        # A backslash at the end of a line, or its trigraph, would join the next line to it.
        lines = [f"{line} ." if line.endswith(("\\", "??/")) else line for line in lines]
    comment = "".join(f"{_MARKS[suffix]} {line}".rstrip() + "\n" for line in lines)
    return f"{comment}\n{text}" if text else comment


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else " " for char in line.expandtabs(4))
