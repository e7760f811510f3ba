"""Turns YAML's syntax errors into the spec's own words, with the spelling that works."""

from __future__ import annotations

import yaml

from opgen.diagnostics import Diagnostic, Source, Span

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def explain(source: Source, error: yaml.MarkedYAMLError) -> list[Diagnostic]:
    at = min(error.problem_mark.index if error.problem_mark else 0, len(source.text))
    help = "put a formula that holds `[`, `, *` or `: ` in quotes, or on a line of its own"
    return [Diagnostic(Span(source, at, at + 1), f"this is not valid YAML: {error.problem}", help)]
