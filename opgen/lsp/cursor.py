"""Where a cursor stands among a file's keys. It reads only the text before it, however broken."""

from __future__ import annotations

import re
from typing import NamedTuple

from opgen.spec.keys import ITEM

_MARKER = re.compile(r"^---(?=\s|\Z)", re.MULTILINE)
_ITEM = re.compile(r"-(?: +|\Z)")
_KEY = re.compile(r"""["']?([\w.<]+(?:\([\w, ]*\))?)["']? *:(?: +|\Z)""")
_ANCHOR = re.compile(r"&\S+ *")
_FLOW = re.compile(
    r"""(?<!\w)(?:"(?:[^"\\]|\\.)*"|'[^']*')(?! *:)|(?<!\S)#.*"""
    r"""|[][{}(),]|["']?(\w+)["']? *:(?!\S)|\w+"""
)
_COMMENT = re.compile(r"(?<!\S)#[^\"']*\Z|\A *#")
_CLOSERS = {"{": "}", "[": "]", "(": ")"}


class Cursor(NamedTuple):
    # The keys that lead here, with `ITEM` for each step into a list.
    path: tuple[str, ...]
    # A key may stand here.
    at_key: bool
    in_comment: bool
    # The word around it, and the dotted word before that: `onnx` of `onnx.Conv`.
    start: int
    end: int
    word: str
    owner: str | None
    # The word has a `:` or a `(` after it.
    is_key: bool
    is_call: bool
    # The offsets of its YAML document.
    document: range
    # What would close the brackets that YAML has open here.
    closers: str


class _Scanner:
    def __init__(self) -> None:
        self.block: list[tuple[int, str]] = []
        # Each open bracket, and the key that is being given a value in it.
        self.flow: list[tuple[str, str | None]] = []
        # Lines that are indented further than this go on with a scalar.
        self.scalar_under: int | None = None
        self.at_key = True

    def line(self, text: str, is_last: bool) -> None:
        at = len(text) - len(text.lstrip(" "))
        if not is_last and text[at : at + 1] in ("", "#"):
            return
        if self.flow and self.block and at <= self.block[-1][0] and text[at : at + 1] not in "]}":
            self.flow = []  # a bracket above was never closed
        if self.flow:
            return self.in_flow(text, at)
        self.at_key = self.scalar_under is None or at <= self.scalar_under
        if not self.at_key:
            return
        self.scalar_under = None
        # A list may be indented no further than its key.
        is_item = bool(_ITEM.match(text, at))
        while self.block and self.block[-1][0] >= at + (is_item and self.block[-1][1] != ITEM):
            self.block.pop()
        while item := _ITEM.match(text, at):
            self.block.append((at, ITEM))
            at = item.end()
        if key := _KEY.match(text, at):
            self.block.append((at, key[1]))
            at, self.at_key = key.end(), False
        if anchor := _ANCHOR.match(text, at):
            at = anchor.end()
        if text.startswith(("{", "["), at):
            self.in_flow(text, at)
        elif text[at : at + 1] not in ("", "#"):
            self.scalar_under, self.at_key = self.block[-1][0] if self.block else None, False

    def in_flow(self, text: str, at: int) -> None:
        for token in _FLOW.finditer(text, at):
            sign, top = token[0], self.flow[-1] if self.flow else ("", None)
            if sign in _CLOSERS:
                self.flow.append((sign, ITEM if sign == "[" else None))
            elif sign in _CLOSERS.values():
                del self.flow[-1:]
                if not self.flow:
                    break
            elif top[0] == "{" and (sign == "," or (token[1] and top[1] is None)):
                self.flow[-1] = "{", token[1]
        self.at_key = self.flow[-1:] == [("{", None)]


def cursor_at(text: str, offset: int) -> Cursor:
    line_start = text.rfind("\n", 0, offset) + 1
    start = offset - _word_length(text[line_start:offset][::-1])
    end = offset + _word_length(text[offset:])
    owner = None
    if start > line_start and text[start - 1] == ".":
        owner = text[start - 1 - _word_length(text[line_start : start - 1][::-1]) : start - 1]
    markers = [marker.start() for marker in _MARKER.finditer(text)]
    first = max((at for at in markers if at <= line_start), default=0)
    last = min((at for at in markers if at > line_start), default=len(text) + 1)
    scanner = _Scanner()
    lines = text[first:start].removeprefix("---").split("\n")
    for number, line in enumerate(lines, 1):
        scanner.line(line, number == len(lines))
    return Cursor(
        path=tuple(key for _, key in (*scanner.block, *scanner.flow) if key),
        at_key=scanner.at_key,
        in_comment=bool(_COMMENT.search(lines[-1][-1000:])),
        start=start,
        end=end,
        word=text[start:end],
        owner=owner,
        is_key=scanner.at_key and bool(re.match(r"""["']? *:""", text[end:])),
        is_call=bool(re.match(r" *\(", text[end:])),
        document=range(first, last),
        closers="".join(_CLOSERS[bracket] for bracket, _ in reversed(scanner.flow)),
    )


def _word_length(text: str) -> int:
    found = re.match(r"\w*", text)
    return found.end() if found else 0
