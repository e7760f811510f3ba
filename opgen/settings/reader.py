"""Reads a settings file, and reports each mistake at its place."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from opgen.diagnostics import Diagnostic, Source, Span, SpecError, did_you_mean, in_order, mistake
from opgen.settings.model import Settings

_TOML_HELP = {
    r"[“”‘’]": "write straight quotes",  # noqa: RUF001
    "\xa0": "this line holds a no-break space: write a plain one",
    r'^[^#\']*"[^"]*\\': "in double quotes a backslash starts an escape: use single quotes, or `/`",
    r"^\s*[\w-]+\s*:": "TOML writes `key = value`",
    r"=\s*\[?\s*[A-Za-z./]": "put text in quotes",
}


def read_settings(source: Source, is_own_file: bool) -> Settings | None:
    """None for a pyproject.toml without the table."""
    document = _parsed(source)
    tool = document.get("tool")
    table = tool.get("opgen") if isinstance(tool, dict) else None
    # opgen.toml may keep the table's heading, as when it was cut out of pyproject.toml.
    if is_own_file and document != {"tool": {"opgen": table}}:
        table = document
    if table is None:
        return None
    heading = re.search(r"""(?m)^[ \t]*\[+[ \t"']*tool[ \t"'.]+opgen""", source.text)
    start = heading.start() if heading and table is not document else 0
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        found = (_diagnostic(fault, source, start) for fault in error.errors())
        raise SpecError(*in_order(found)) from None


def _parsed(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except RecursionError:
        raise mistake(Span(source, 0, 0), "this file nests lists or tables too deeply") from None
    except ValueError as error:
        # Before Python 3.14, only the message has the place.
        message, _, place = str(error).partition(" (at ")
        start, lines = len(source.text.rstrip()), source.text.split("\n")
        if numbers := [*map(int, re.findall(r"\d+", place))]:
            start = sum(len(line) + 1 for line in lines[: numbers[0] - 1]) + numbers[1] - 1
        span = Span(source, start, start + 1)
        line = lines[span.line - 1][:500]
        help = next((help for sign, help in _TOML_HELP.items() if re.search(sign, line)), None)
        if message.startswith("Cannot overwrite"):
            message, help = "this key is set twice", "remove one of the two"
        raise mistake(span, f"not valid TOML: {message[:1].lower()}{message[1:]}", help) from None


def _diagnostic(fault: ErrorDetails, source: Source, start: int) -> Diagnostic:
    if not fault["loc"]:
        help = "write `[tool.opgen]`, and the keys below it"
        return Diagnostic(_key_span("opgen", source, start), "`tool.opgen` must be a table", help)
    key, keys = str(fault["loc"][0]), Settings.model_fields
    span = _key_span(key, source, start)
    if key not in keys:
        known = did_you_mean(key, keys) or "the keys are " + ", ".join(f"`{k}`" for k in keys)
        if key in ("opgen", "tool"):
            known = "in opgen.toml the keys stand at the top, under no heading"
        return Diagnostic(span, f"the settings have no key `{key}`", known)
    if fault["type"] == "refused":
        word = rf"(?<![\w-]){re.escape(fault['input'])}(?![\w-])"
        if fault["input"].strip() and (found := re.compile(word).search(source.text, span.end)):
            span = Span(source, *found.span())
        return Diagnostic(span, fault["ctx"]["message"], fault["ctx"]["help"])
    example = " or ".join(keys[key].examples or ())
    message = f"`{key}` takes {keys[key].description}"
    return Diagnostic(span, message, f"for example, `{key} = {example}`")


def _key_span(key: str, source: Source, start: int) -> Span:
    """tomllib keeps no positions, so this is the first place in the table that reads as the key."""
    pattern = rf"""(?m)^(?:[^#\n]*?[ \t.{{,\["'])??({re.escape(key)})["']?[ \t]*[=.\]]"""
    found = re.compile(pattern).search(source.text, start)
    return Span(source, *(found.span(1) if found else (start, start)))
