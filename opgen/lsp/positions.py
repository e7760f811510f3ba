"""Spans and diagnostics as the protocol has them: by line, and in the client's code units."""

from __future__ import annotations

import bisect
import functools
import os
import re

from lsprotocol import types
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from opgen.diagnostics import Diagnostic, Fix, Source, Span


def normalized(text: str) -> str:
    """As the compiler reads it. Lines and columns stay what they were, but for a BOM."""
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")


@functools.lru_cache(16)
def _line_starts(text: str) -> list[int]:
    # pygls also ends a line at U+2028 and a form feed, which editors do not.
    return [0, *(found.end() for found in re.finditer("\n", text))]


class Positions:
    def __init__(self, codec: PositionCodec, uris: dict[str, str], marked: set[str]) -> None:
        """`uris` are those of the open files, of which the `marked` ones start with a BOM."""
        self._units, self._uris, self._marked = codec.client_num_units, uris, marked

    def _lead(self, path: str, line: int) -> str:
        return "\ufeff" * (line == 0 and path in self._marked)

    def offset(self, source: Source, position: types.Position) -> int:
        starts = _line_starts(source.text)
        if position.line >= len(starts):
            return len(source.text)
        at = starts[position.line]
        left = position.character - self._units(self._lead(source.path, position.line))
        while left > 0 and source.text[at : at + 1] not in ("", "\n"):
            at, left = at + 1, left - self._units(source.text[at])
        return at

    def _position(self, source: Source, offset: int) -> types.Position:
        starts = _line_starts(source.text)
        line = bisect.bisect_right(starts, offset) - 1
        before = self._lead(source.path, line) + source.text[starts[line] : offset]
        return types.Position(line, self._units(before))

    def range(self, span: Span) -> types.Range:
        return types.Range(*(self._position(span.source, at) for at in (span.start, span.end)))

    def location(self, span: Span) -> types.Location:
        path = span.source.path
        uri = self._uris.get(path) or from_fs_path(os.path.abspath(path))
        return types.Location(uri or "", self.range(span))

    def diagnostic(self, found: Diagnostic, path: str) -> types.Diagnostic:
        """One that lies in another file is shown where this file leads to it, or at the top."""
        span, message, related = found.span, found.message, list(found.related)
        if span.source.path != path:
            message = f"{os.path.basename(span.source.path)}:{span.line}: {message}"
            own = (it for it, _ in found.related if it.source.path == path)
            related = [(span, "the mistake is here"), *related]
            span = next(own, Span(Source(path, ""), 0, 0))
        return types.Diagnostic(
            self.range(span),
            f"{message}\n{found.help}" if found.help else message,
            types.DiagnosticSeverity[found.severity.title()],
            source="opgen",
            related_information=[
                types.DiagnosticRelatedInformation(self.location(it), note)
                for it, note in related
                if os.path.isabs(it.source.path)
            ]
            or None,
        )

    def fixes(self, found: Diagnostic) -> list[tuple[str, types.TextEdit]]:
        span, fix = found.span, found.help
        if not isinstance(fix, Fix):
            return []
        marked = span.source.text[span.start : span.end]
        places = list(re.finditer(rf"(?<!\w){re.escape(fix.written)}(?!\w)", marked))
        if not places:
            return []
        # A call starts with its function, and a field comes last.
        start, end = places[0 if places[0].start() == 0 else -1].span()
        place = self.range(Span(span.source, span.start + start, span.start + end))
        return [(f"Change to `{meant}`", types.TextEdit(place, meant)) for meant in fix.meant]
