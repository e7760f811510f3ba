"""Positions in spec files, and the errors and warnings that point at them."""

from __future__ import annotations

import bisect
import difflib
import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from opgen.frozen import frozen

Paint = Callable[[str, str], str]

# The most characters shown of a long line: before a mistake, of it and after it.
_CONTEXT = 160
_MOST_CANDIDATES = 2000
# Compiled on first use: its wide ranges would slow the start of every command.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def _unpainted(role: str, text: str) -> str:
    return text


@dataclass(frozen=True)
class Source:
    """A spec file: the path to show, and its decoded text with `\\n` line ends."""

    path: str
    text: str = field(repr=False)

    @functools.cached_property
    def line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]


@frozen
class Span:
    """The characters from `start` up to `end` of a source."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect.bisect_left(self.source.line_ends, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"


class Text(str):
    """A string from a spec that knows where each of its characters stands."""

    span: Span
    _offsets: Sequence[int] | None

    def __new__(cls, value: str, span: Span, offsets: Sequence[int] | None = None) -> Text:
        """`offsets` holds each character's position, where quoting or folding moved them."""
        self = super().__new__(cls, value)
        self.span = span
        self._offsets = offsets
        return self

    def __reduce__(self) -> tuple[type[Text], tuple[str, Span, Sequence[int] | None]]:
        return Text, (str(self), self.span, self._offsets)

    @property
    def offsets(self) -> Sequence[int]:
        """The position of each character in the file."""
        return self._offsets or range(self.span.start, self.span.start + len(self))

    def part(self, start: int, end: int) -> Span:
        """Where `self[start:end]` stands in the file."""
        if not self._offsets:
            first = min(self.span.start + start, self.span.end)
            return Span(self.span.source, first, min(self.span.start + end, self.span.end))
        last = len(self._offsets) - 1
        first = self._offsets[start] if start <= last else self._offsets[last] + 1
        return Span(self.span.source, first, max(first, self._offsets[min(end - 1, last)] + 1))


class Fix(str):
    """A diagnostic's help that an editor can apply: a part of its span, and what was meant."""

    written: str
    meant: tuple[str, ...]

    def __new__(cls, help: str, written: str = "", *meant: str) -> Fix:
        self = super().__new__(cls, help)
        self.written, self.meant = str(written), tuple(map(str, meant))
        return self


@dataclass(frozen=True)
class Diagnostic:
    """One mistake or likely slip: its place, its cause and, if known, its fix."""

    span: Span
    message: str
    help: str | None = None
    severity: Literal["error", "warning"] = "error"
    related: tuple[tuple[Span, str], ...] = ()

    def render(self, paint: Paint = _unpainted) -> str:
        """`paint` colours a piece of text by its role: a severity, `note`, `help` or `strong`."""
        lines = _located(self.span, self.severity, self.message, paint)
        for span, note in self.related:
            lines += _located(span, "note", note, paint)
        if self.help:
            lines.append(f"  {paint('help', 'help:')} {printable(self.help)}")
        return "\n".join(lines)


def printable(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    return re.sub(_UNPRINTABLE, "\N{REPLACEMENT CHARACTER}", text)


def _located(span: Span, role: str, message: str, paint: Paint) -> list[str]:
    place = paint("strong", printable(f"{span}:"))
    head = f"{place} {paint(role, f'{role}:')} {paint('strong', printable(message))}"
    text = span.source.text
    if not text:
        return [head]
    line_end = text.find("\n", span.start)
    line_end = len(text) if line_end < 0 else line_end
    end = max(span.start, min(span.end, line_end))
    before = text[span.start - span.column + 1 : span.start]
    marked, after = text[span.start : end], text[end:line_end]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT // 2 :]
    if len(marked) > _CONTEXT:
        marked, after = marked[:_CONTEXT], "..."
    if len(after) > _CONTEXT:
        after = after[: _CONTEXT // 2] + "..."
    before, marked, after = (printable(s).replace("\t", "    ") for s in (before, marked, after))
    carets = paint(role, "^" * max(1, _width(marked)))
    return [head, f"    {before}{marked}{after}", f"    {' ' * _width(before)}{carets}"]


def _width(text: str) -> int:
    """The columns that a terminal gives it: two for a wide character, none for an accent."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Me", "Cf") for c in text)


class SpecError(Exception):
    """One or more mistakes in specs."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback through opgen's own frames.
        return [f"SpecError: {self}"]


def mistake(span: Span, message: str, help: str | None = None) -> SpecError:
    return SpecError(Diagnostic(span, message, help))


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """By file and position, and each once: versions repeat the mistakes that they inherit."""
    once = {(d.span.source.path, d.span.start, d.message): d for d in diagnostics}
    return sorted(once.values(), key=lambda d: (d.span.source.path, d.span.start))


def closest(word: str, known: Iterable[str]) -> str | None:
    by_case = {name.lower(): name for name in sorted(known)[:_MOST_CANDIDATES]}
    close = difflib.get_close_matches(word[:100].lower(), by_case, n=1, cutoff=0.6)
    return by_case[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], written: str | None = None) -> str | None:
    """`written` is what the spec says, if `word` is already a guess at it."""
    meant = closest(word, known)
    return meant and Fix(f"did you mean `{meant}`?", written or word, meant)
