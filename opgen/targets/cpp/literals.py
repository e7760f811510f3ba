"""Values and prose from a spec as C++ tokens, in which text stays text."""

from __future__ import annotations

import math
import re
import textwrap

from opgen.targets.layout import WIDTH

_ESCAPES = {ord('"'): '\\"', ord("\\"): "\\\\", ord("\n"): "\\n", ord("\t"): "\\t"}
# Printable ASCII but for the quote, the question mark and the backslash.
_PLAIN = re.compile(r"[ !#->@-\[\]-~]*")


def string(text: str) -> str:
    """A string literal of ASCII characters that holds `text` as UTF-8."""
    if _PLAIN.fullmatch(text):
        return f'"{text}"'
    body = "".join(
        _ESCAPES.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}")
        for byte in text.encode(errors="replace")
    )
    # Two question marks could start a trigraph.
    body = re.sub(r"(?<=\?)\?", r"\\?", body)
    if "\0" in text:
        return f'std::string_view("{body}", {len(text.encode(errors="replace"))})'
    return f'"{body}"'


def number(value: bool | int | float) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return "INT64_MIN" if value == -(2**63) else str(value) + "u" * (value >= 2**63)
    if math.isfinite(value):
        return repr(value)
    if math.isnan(value):
        return "std::numeric_limits<double>::quiet_NaN()"
    return f"{'-' * (value < 0)}std::numeric_limits<double>::infinity()"


def comment(text: str, indent: int = 0) -> str:
    """`text` as `//` lines, each ending in a newline."""
    if not text:
        return ""
    lines = []
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        words, width = paragraph, WIDTH - indent - 3
        if not words.isprintable():
            words = "".join(char if char.isprintable() else " " for char in words)
        is_line = 0 < len(words) <= width and words[-1] != " "
        lines += [
            "",
            *([words] if is_line else textwrap.wrap(words, width, break_on_hyphens=False)),
        ]
    # A backslash at the end of a line, or its trigraph, would draw the next line into the comment.
    lines = [f"{line} ." if line.endswith(("\\", "??/")) else line for line in lines[1:]]
    return "".join(f"{' ' * indent}// {line}".rstrip() + "\n" for line in lines)
