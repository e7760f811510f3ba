"""PyYAML's parser, made to break lines only where YAML 1.2 and editors do.

PyYAML also ends a line at U+2028 and U+2029, so the rest of a comment would count as a rule.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import yaml

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_SEPARATORS = "\u2028\u2029"


class Hidden(NamedTuple):
    # As long as the original, so that positions hold for both.
    text: str
    # For `str.translate`, to put the separators back into a value.
    originals: dict[int, int]


def hide_separators(text: str) -> Hidden:
    """Swaps each separator for a character that the text neither holds nor spells as an escape."""
    if not any(separator in text for separator in _SEPARATORS):
        return Hidden(text, {})
    # At the end of a line one is only a stray blank, and no part of the name or number before it.
    lines = (line.rstrip(f" {_SEPARATORS}").ljust(len(line)) for line in text.split("\n"))
    escaped = (int(digits, 16) for digits in re.findall(r"\\U([0-9a-fA-F]{8})", text))
    taken = {*map(ord, text), *escaped}
    free = (code for code in range(0x10000, 0x110000) if code not in taken)
    originals = {next(free): ord(separator) for separator in _SEPARATORS}
    stand_ins = {separator: code for code, separator in originals.items()}
    return Hidden("\n".join(lines).translate(stand_ins), originals)
