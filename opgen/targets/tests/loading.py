"""Makes an op's description in memory, so that calls can be drawn with no build."""

from __future__ import annotations

import linecache
from typing import Any

from opgen.fingerprint import digest
from opgen.ir.rule import Op
from opgen.targets.python import module_source
from opgen.targets.tests.description import description_source, version_name
from opgen.testing import model


def load_versions(op: Op) -> list[model.Op]:
    """One for each of `op.rules`."""
    source = module_source(op)
    file = f"<{op.full_name} {digest(source)[:8]}>"
    # Tracing reads a function's source. With no time, the entry is never checked against a file.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    functions: dict[str, Any] = {"__name__": op.full_name}
    exec(compile(source, file, "exec"), functions)
    scope = {name: f for name, f in functions.items() if name.startswith(("infer_", "export_"))}
    description = description_source(op, "opgen.runtime", model.__name__, functions=False)
    exec(compile(description, f"<tests of {op.full_name}>", "exec"), scope)
    return [scope[version_name(op, rule)] for rule in op.rules]
