"""The pieces of HTML that notebooks show. They carry their own style, and need no script."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

_CELL = 'style="text-align: left; vertical-align: top; padding: 0.2em 0.7em"'


def code(text: object) -> str:
    shown = escape(str(text))
    return f'<code style="background: none; padding: 0">{shown}</code>' if shown else ""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The headings are text; the cells are HTML already."""
    head = "".join(f"<th {_CELL}>{escape(heading)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td {_CELL}>{c}</td>' for c in row)}</tr>" for row in rows)
    head = head and f"<thead><tr>{head}</tr></thead>"
    return f'<table style="margin: 0.4em 0; table-layout: auto">{head}<tbody>{body}</tbody></table>'
