"""Finds where each character of a YAML scalar stands, through quotes, escapes and folding."""

from __future__ import annotations

import re

from opgen.diagnostics import Source, Span, Text

# A scalar's own marks start at its anchor or tag.
_PROPERTIES = re.compile(r"(?:[&!]\S*(?:\s+(?:#.*)?)*)*")
_ESCAPE_WIDTHS = {"x": 4, "u": 6, "U": 10}
_WORD = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'|\S""")


def located(value: str, style: str | None, source: Source, start: int, end: int) -> Text:
    text = source.text
    if text[start : start + 1] in ("&", "!") and (
        properties := _PROPERTIES.match(text, start, end)
    ):
        start = properties.end()
    if style in ("'", '"'):
        start, end = start + 1, end - 1
    elif style:
        start = min(text.find("\n", start, end) + 1 or end, end)
    if text[start:end] == value:
        return Text(value, Span(source, start, end))
    offsets = _offsets(value, style, text, start, end)
    if not offsets:
        return Text(value, Span(source, start, end))
    last = offsets[max(len(value.rstrip()) - 1, 0)]
    return Text(value, Span(source, offsets[0], last + 1), offsets)


def _offsets(value: str, style: str | None, text: str, at: int, end: int) -> list[int]:
    offsets = []
    for character in value:
        while at < end:
            if style == '"' and text[at] == "\\":
                if text[at + 1] != "\n":
                    width = _ESCAPE_WIDTHS.get(text[at + 1], 2)
                    break
                at += 2
            elif text[at] == character or (character.isspace() and text[at].isspace()):
                width = 2 if style == "'" == character else 1
                break
            elif character.isspace():  # a line break that folding added
                width = 0
                break
            else:
                at += 1
        else:
            width = 0
        offsets.append(min(at, max(end - 1, 0)))
        at += width
    return offsets


def verbatim(source: Source, start: int, end: int) -> Text:
    """A stretch of the file as one line, without its comments."""
    text = source.text[start:end]
    if "\n" not in text:
        return Text(text, Span(source, start, end))
    offsets: list[int] = []
    characters: list[str] = []
    previous = start
    for word in _WORD.finditer(source.text, start, end):
        if word[0].startswith("#"):
            continue
        if word.start() > previous:
            offsets.append(previous)
            characters.append(" ")
        offsets += range(*word.span())
        characters.append(word[0])
        previous = word.end()
    return Text("".join(characters), Span(source, start, end), offsets)


def sliced(text: Text, start: int, end: int) -> Text:
    """`text[start:end]` without the spaces around it, and still knowing its place."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    end = start + len(piece.strip())
    if (start, end) == (0, len(text)):
        return text
    return Text(text[start:end], text.part(start, end), text.offsets[start:end])


def one_line(text: Text) -> Text:
    text = sliced(text, 0, len(text))
    return Text(text.replace("\n", " "), text.span, text.offsets) if "\n" in text else text


def open_brackets(text: str) -> int:
    """How many more brackets `text` opens than it closes, outside its strings."""
    if '"' in text or "'" in text:
        text = re.sub(r""""[^"]*"|'[^']*'""", "", text)
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")
