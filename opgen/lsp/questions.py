"""What the server asks of a worker. Answers are plain data, so only the worker has the compiler."""

from __future__ import annotations

from typing import Any

from opgen.lsp.completion import complete
from opgen.lsp.meanings import meaning_at
from opgen.lsp.workspace import Workspace


def answer(workspace: Workspace, kind: str, path: str, offset: int = 0) -> Any:
    """None for a file that is no spec. Diagnostics come with the key of all that they depend on."""
    analysis = workspace.analysis(path)
    if analysis is None:
        return None
    if kind == "meaning":
        found = meaning_at(analysis, offset)
        return found and (found[0], *found[1])
    if kind == "complete":
        span, items = complete(workspace, analysis, offset)
        return span, list(map(tuple, items))
    if kind == "diagnose":
        return analysis.unit.content_key, analysis.diagnostics
    from opgen.lsp import saving  # which imports hypothesis

    return analysis.unit.content_key, (saving.check if kind == "check" else saving.prove)(analysis)
