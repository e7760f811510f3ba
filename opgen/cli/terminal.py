"""How commands talk: colour on a terminal, progress for long work, and diagnostics as JSON."""

from __future__ import annotations

import json
import os
import shutil
import sys
import time
from collections.abc import Sequence
from typing import Any, TextIO

from opgen.diagnostics import Diagnostic, Paint, Span, printable

_STYLES = {"error": "1;31", "warning": "1;33", "note": "1;36", "help": "1;32", "strong": "1"}


def painter(stream: TextIO) -> Paint:
    environ = os.environ
    terminal = stream.isatty() and environ.get("TERM") != "dumb"
    if environ.get("NO_COLOR") or not (
        terminal or environ.get("FORCE_COLOR", "0") not in ("", "0")
    ):
        return lambda role, text: text
    return lambda role, text: f"\x1b[{_STYLES[role]}m{text}\x1b[0m"


def say(role: str, message: str) -> None:
    """A line on standard error, such as `error: ...`."""
    print(painter(sys.stderr)(role, f"{role}:"), printable(message), file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def show_diagnostics(diagnostics: Sequence[Diagnostic]) -> None:
    paint = painter(sys.stderr)
    for diagnostic in diagnostics:
        print(diagnostic.render(paint), end="\n\n", file=sys.stderr)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    severities = [diagnostic.severity for diagnostic in diagnostics]
    found = [counted(severities.count(s), s) for s in ("error", "warning") if s in severities]
    return " and ".join(found)


def diagnostics_as_json(diagnostics: Sequence[Diagnostic]) -> list[dict[str, Any]]:
    return [
        {
            **_place(diagnostic.span),
            "severity": diagnostic.severity,
            "message": diagnostic.message,
            "help": diagnostic.help,
            "related": [{**_place(span), "message": note} for span, note in diagnostic.related],
        }
        for diagnostic in diagnostics
    ]


def _place(span: Span) -> dict[str, Any]:
    end = Span(span.source, span.end, span.end)
    return {
        "file": span.source.path,
        "line": span.line,
        "column": span.column,
        "end_line": end.line,
        "end_column": end.column,
    }


class ProgressLine:
    """Silent for quick work. Then one changing line on a terminal, or a line now and then."""

    def __init__(self, verb: str) -> None:
        self._verb = verb
        self._terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._interval = 0.1 if self._terminal else 2.0
        self._due = time.monotonic() + self._interval
        self._shown = False

    def __call__(self, done: int, total: int, name: str) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._interval
        line = printable(f"{self._verb} {done + 1}/{total} {name}")
        if self._terminal:
            line = f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K"
            self._shown = True
        print(line, end="" if self._terminal else "\n", file=sys.stderr, flush=True)

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
