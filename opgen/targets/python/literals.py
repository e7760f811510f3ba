"""Text and constants as Python source. Whatever a spec says stays text."""

from __future__ import annotations

import math
import textwrap
from typing import Any

from opgen.targets.layout import WIDTH


def _escaped(text: str, keep: str = "") -> str:
    if text.isprintable():
        return text.replace("\\", "\\\\")
    return "".join(
        "\\\\" if c == "\\" else c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text
    )


def string_body(text: str) -> str:
    return _escaped(text).replace('"', '\\"')


def literal(value: Any) -> str:
    if isinstance(value, str):
        return f'"{string_body(value)}"'
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float) and not math.isfinite(value):
        # No name is involved, so no spec's name can get in the way.
        return "(1e999 - 1e999)" if math.isnan(value) else "1e999" if value > 0 else "-1e999"
    return repr(value)


def docstring_lines(text: str, indent: int, hanging: int = 0) -> list[str]:
    """`text`, wrapped and escaped for the inside of a docstring, without its indentation."""
    lines: list[str] = []
    for line in _escaped(text.strip(), keep="\n").replace('"""', '\\"\\"\\"').split("\n"):
        lines += textwrap.wrap(
            line,
            WIDTH - indent - 3,
            initial_indent=" " * hanging * bool(lines),
            subsequent_indent=" " * hanging,
            break_long_words=False,
            break_on_hyphens=False,
        ) or [""]
    return lines
