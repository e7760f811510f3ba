"""Copies a framework's adapter into the generated Python package. It serves every op."""

from __future__ import annotations

import re
from pathlib import Path

from opgen.targets.package import renamed

_ADAPTERS = Path(__file__).parents[1] / "adapters"
_COPIED = "# Copied here by opgen, as support for the generated code. Do not edit.\n"


def adapter_files(framework: str, package: str) -> dict[str, str]:
    sources = {path.relative_to(_ADAPTERS): path for path in sorted(_ADAPTERS.rglob("*.py"))}
    return {
        f"python/{package}/adapters/{name.as_posix()}": _COPIED
        + renamed(_redirected(path), package)
        for name, path in sources.items()
        if name.parts[0].removesuffix(".py") in ("__init__", "rule", framework)
    }


def _redirected(path: Path) -> str:
    return re.sub(r"from opgen\.runtime\b", "from opinfer._runtime", path.read_text("utf-8"))
