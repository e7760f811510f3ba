# Copied here by opgen, as support for the generated code. Do not edit.
"""Long formulas in a notebook: their beginning, and the rest on a click."""

from html import escape

# The most characters of a formula that are shown at once.
LONG = 100
_CODE = '<code style="background: none; padding: 0">'


def folded(text: str) -> str:
    """The text as HTML."""
    whole = f"{_CODE}{escape(text)}</code>"
    if len(text) <= LONG:
        return whole
    start = f"{_CODE}{escape(text[: LONG * 2 // 3])} ...</code>"
    summary = f'<summary style="display: list-item; cursor: pointer">{start}</summary>'
    return f"<details>{summary}{whole}</details>"
