"""Splits a formula into tokens, and explains the spellings of other languages."""

import re
from typing import NamedTuple

from opgen.diagnostics import Text, mistake

MAX_TOKENS = 4000

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<number>(?:[0-9][0-9_]*\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?\w*)
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    | (?P<op>\.\.\.|\*\*|//|<<|>>|[<>=!]=|&&|\|\||\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_OPERATORS = {*"+-*/%<>()[],.:=&|", "**", "//", "<<", ">>", "<=", ">=", "==", "!="}
_SPELLINGS = {
    "^": "write a power as `**`",
    "&&": "write `and`",
    "||": "write `or`",
    "!": "write `not`",
    "~": "write `not`, or `-1 - n` to invert the bits of an integer",
    "?": "write `a if test else b`; in a pattern, `_` matches any dim",
    "...": "write `*name` or `*_` for any number of dims",
    "{": "write a sequence in parentheses, and a table as `lookup(key, (a, 1), (b, 2))`",
    "\N{MULTIPLICATION SIGN}": "write `*`",
    "\N{MINUS SIGN}": "write `-`",
    "\N{EN DASH}": "write `-`",
    "\N{LESS-THAN OR EQUAL TO}": "write `<=`",
    "\N{GREATER-THAN OR EQUAL TO}": "write `>=`",
    "\N{LEFT DOUBLE QUOTATION MARK}": 'write a straight quote: `"`',
    "\N{LEFT SINGLE QUOTATION MARK}": "write a straight quote: `'`",
    "\N{FULLWIDTH COMMA}": "write `,`",
    "\N{FULLWIDTH LEFT PARENTHESIS}": "write `(`",
}


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tokenize(source: Text, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    position = start
    while found := _TOKEN.match(source, position, end):
        kind = found.lastgroup or ""
        token = Token(kind, found[kind], found.start(kind), found.end())
        if kind == "op" and token.text not in _OPERATORS:
            span = source.part(token.start, token.end)
            if token.text in "\"'":
                raise mistake(span, "this string is never closed")
            fallback = "names are made of ASCII letters, digits and `_`" * token.text.isalpha()
            help = _SPELLINGS.get(token.text, fallback or None)
            shown = token.text if token.text.isprintable() else ascii(token.text)[1:-1]
            raise mistake(span, f"`{shown}` has no meaning in a formula", help)
        tokens.append(token)
        if len(tokens) > MAX_TOKENS:
            raise mistake(
                source.part(start, start + 1),
                f"this formula has more than {MAX_TOKENS} tokens",
                "split it with `let`",
            )
        position = found.end()
    return [*tokens, Token("end", "", position, position + 1)]
