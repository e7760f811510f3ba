"""Turns YAML's syntax errors into the spec's own words, with the spelling that works.

Most come from a formula or a message that holds one of YAML's signs. Such a value is masked with
letters, which proves the guess if the line then parses, and lets reading go on to later mistakes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from opgen.diagnostics import Diagnostic, Fix, Source, Span
from opgen.spec.limits import MAX_MISTAKES, MAX_NESTING
from opgen.spec.loader import LOADER, hide_separators
from opgen.spec.scalars import open_brackets

# Each guess parses the file again, so guessing stops after this many characters in all.
_BUDGET = 2 << 20
_LONGEST_LINE = 1000

_PROSE_KEYS = ("message", "doc", "reason", "error")
_BLOCK_LINE = re.compile(r"( *(?:- +)*)(?:(\w+(?:\([\w, ]*\))?): +)?(\S.*?)(?:\s+# .*|\s*)")
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_TOKEN = re.compile(rf"(?<!\w)(?:{_STRING})|: |.")
_BAD_INDENT = re.compile(r"^[ -]*[\t\xa0][\s-]*?(?=[^\s#-])", re.MULTILINE)

_FENCE = re.compile(r"^```.*", re.MULTILINE)
_ODD_COLON = re.compile(r"^[ -]*(\w+)(:[\xa0\u3000]|\uff1a)", re.MULTILINE)

_CAUSES = {
    "exceeded maximum nesting": (
        f"this file is nested deeper than the limit of {MAX_NESTING} levels",
        None,
    ),
    "mapping values are not allowed": (
        "a `key: value` cannot start here",
        "line up the keys of one mapping; start text that holds `: ` with `>` and a new line",
    ),
    "could not find expected ':'": ("this line needs a `:`", "write `key: value`, with a space"),
    "did not find expected key": (
        "expected a key here",
        "line up the keys of one mapping, and quote a value that goes on after a `]`, `}` or quote",
    ),
    "did not find expected '-'": ("expected an item here", "line up the `-` of one list's items"),
    "did not find expected ',' or '}'": (
        "this `{` is not closed where YAML expects",
        "close it, or quote a formula in it that holds `[`, `{` or `: `",
    ),
    "did not find expected ',' or ']'": (
        "this `[` is not closed where YAML expects",
        "close it, or write the sequence in parentheses",
    ),
    "found unexpected end of stream": ("this quote is never closed", None),
    "found unexpected document indicator": ("this quote is never closed", None),
    "found unknown escape character": (
        "between double quotes a backslash starts an escape",
        "use single quotes, which keep backslashes",
    ),
}


class Repair(NamedTuple):
    diagnostics: list[Diagnostic]
    # The text with its faulty values masked, or None if it still does not parse.
    text: str | None
    # From the start to the end of each masked value.
    masked: dict[int, int]


def repair(source: Source, error: yaml.MarkedYAMLError) -> Repair:
    text, budget = source.text, _BUDGET
    found = Repair([], None, {})
    while len(found.diagnostics) < MAX_MISTAKES:
        if pasted := _pasting_slip(source, error):
            return found._replace(diagnostics=[*found.diagnostics, pasted])
        for line_end, stretches in _guesses(text, error):
            budget -= len(text)
            attempt = text
            for start, end in stretches:
                attempt = attempt[:start] + "x" * (end - start) + attempt[end:]
            later = _first_error(attempt) if budget > 0 else error
            if later is None or (later is not error and _place(later) > line_end):
                break
        else:
            break
        text = attempt
        found.masked.update(stretches)
        found.diagnostics.extend(_needs_quotes(Span(source, *stretch)) for stretch in stretches)
        if later is None:
            return found._replace(text=text)
        error = later
    return found._replace(diagnostics=[*found.diagnostics, _in_own_words(source, error)])


def _first_error(text: str) -> yaml.MarkedYAMLError | None:
    depth = 0
    try:
        for event in yaml.parse(hide_separators(text).text, LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING + 1:  # the reader refuses this, and YAML would slow to a crawl
                break
    except yaml.MarkedYAMLError as error:
        return error
    return None


def _place(error: yaml.MarkedYAMLError) -> int:
    """Where the fault starts. YAML may notice it only lines later."""
    opened = not any(word in (error.context or "") for word in ("block", "document"))
    mark = error.context_mark if opened and error.context_mark else error.problem_mark
    return mark.index if mark else 0


def _line_around(text: str, at: int) -> tuple[int, int]:
    end = text.find("\n", at)
    return text.rfind("\n", 0, at) + 1, len(text) if end < 0 else end


def _pasting_slip(source: Source, error: yaml.MarkedYAMLError) -> Diagnostic | None:
    """A fault that an editor or the clipboard made, on the error's line or the one before."""
    text = source.text
    start, end = _line_around(text, error.problem_mark.index if error.problem_mark else 0)
    if _BAD_INDENT.match(text, start):
        return wrong_indent(source, start)
    before, _ = _line_around(text, max(0, min(start - 1, _place(error))))
    if fence := _FENCE.search(text, before, end):
        message = "this is Markdown's fence around the spec, not a part of it"
        return Diagnostic(Span(source, *fence.span()), message, "remove the line")
    if colon := _ODD_COLON.search(text, before, end):
        message = f"a key ends in `:` and a plain space, and this is U+{ord(colon[2][-1]):04X}"
        return Diagnostic(Span(source, *colon.span(2)), message, f"write `{colon[1]}: `")
    return None


def wrong_indent(source: Source, line_start: int) -> Diagnostic:
    line = source.text[slice(*_line_around(source.text, line_start))]
    indent = line[: len(line) - len(line.lstrip("- \t\xa0"))]
    what = "tabs" if "\t" in indent else "no-break spaces"
    right = indent.replace("\t", "  ").replace("\xa0", " ") + line[len(indent) :][:80]
    return Diagnostic(
        Span(source, line_start, line_start + len(indent)),
        f"YAML indents with spaces, not {what}",
        f"replace the {what} throughout the file; write `{right}`",
    )


def _guesses(text: str, error: yaml.MarkedYAMLError) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """The values to mask, with the end of their line."""
    places = [error.problem_mark.index if error.problem_mark else 0, _place(error)]
    for start, end in dict.fromkeys(_line_around(text, at) for at in places):
        line = _BLOCK_LINE.fullmatch(text, start, end) if end - start < _LONGEST_LINE else None
        if line is None:
            continue
        value = line[3]
        if re.fullmatch(_STRING, value) or (value[0] in "'\"" and value.count(value[0]) == 1):
            continue
        if line[2] in _PROSE_KEYS:
            yield end, [line.span(3)]
        if value[0] in "{[" or "flow" in (error.context or ""):
            first = line.start(3) if value[0] in "{[" else line.end(1)
            if stretches := list(_inside_braces(text, first, line.end(3))):
                yield end, stretches
        outside = re.sub(rf"{_STRING}|\[.*\]|\(.*\)", "", value)
        if not open_brackets(value) and not re.search(r""":( |$)|["'{}]""", outside):
            yield end, [line.span(3)]


def _inside_braces(text: str, at: int, end: int) -> Iterator[tuple[int, int]]:
    """The values in `{...}` or `[...]` that YAML would cut short."""
    key = ""
    while at < end:
        if text[at] in "}], " or (text[at] in "{[" and key not in _PROSE_KEYS):
            at += 1
            continue
        stop, depth = end, 0
        for token in _TOKEN.finditer(text, at, end):
            ends = ("}", "]") if key in _PROSE_KEYS else ("}", "]", ",", ": ")
            if not depth and token[0] in ends:
                stop = token.start()
                break
            depth += (token[0] in "([{") - (token[0] in ")]}")
        value = text[at:stop].rstrip()
        is_key = text.startswith(": ", stop)
        trouble = re.search(r"""[\[{?]|: |, *[*"']|^["']| #""", value)
        if not is_key and not depth and trouble and not re.fullmatch(_STRING, value):
            yield at, at + len(value)
        key, at = (value, stop + 2) if is_key else ("", max(stop, at + 1))


def _needs_quotes(span: Span) -> Diagnostic:
    value = span.source.text[span.start : span.end]
    sign = re.search(r"^[^\w(`]|: |:$| #", value) or re.search(r"""[\[{?*"']""", value)
    cause = f"`{sign[0]}`" if sign else "first sign"
    spelled = "'" + value.replace("'", "''") + "'"
    if "'" in value and not re.search(r'["\\]', value):
        spelled = f'"{value}"'
    message = f"this needs quotes, since YAML gives its {cause} a meaning of its own"
    return Diagnostic(span, message, Fix(f"write `{spelled}`", value, spelled))


def _in_own_words(source: Source, error: yaml.MarkedYAMLError) -> Diagnostic:
    problem = error.problem or "it cannot be parsed"
    message, help = next(
        (words for cause, words in _CAUSES.items() if problem.startswith(cause)),
        (f"this is not valid YAML: {problem}", "put text that starts with a sign in quotes"),
    )
    at = _place(error)
    if "escape" in problem and error.problem_mark:
        at = error.problem_mark.index
    at = min(at, max(len(source.text.rstrip()) - 1, 0))
    return Diagnostic(Span(source, at, at + 1), message, help)
