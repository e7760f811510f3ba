"""Finds the settings that apply in the current folder. Only a changed file is parsed."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from opgen import cache
from opgen.diagnostics import Source
from opgen.fingerprint import code_digest, digest
from opgen.spec.source import decode, file_mistake, read_bytes
from opgen.targets.package import DEFAULT_PACKAGE

OWN_FILE, PYPROJECT = "opgen.toml", "pyproject.toml"

# Each way in which TOML can name the table, so that no other pyproject.toml is parsed.
_TABLE = rb"""tool["' \t]*\.["' \t]*opgen|opgen["' \t]*(=\s*\{|\.[\w"' \t]+=)"""


class Project(NamedTuple):
    """The settings, with paths as they are written from the current folder."""

    # None if there are no settings.
    file: Path | None = None
    specs: Path = Path("specs")
    output: Path = Path("generated")
    targets: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    package: str = DEFAULT_PACKAGE
    header: str = ""

    def owns(self, folder: Path) -> bool:
        """Whether the settings name this spec folder."""
        return self.file is not None and os.path.realpath(folder) == os.path.realpath(self.specs)


def find_project() -> Project:
    """From the nearest settings file, up to the root of the repository."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if project := _project_in(Path(os.path.relpath(folder))):
            # A folder with specs of its own is another project, such as an example inside this one.
            is_other = folder != here and os.path.isdir("specs") and not project.owns(Path("specs"))
            return Project() if is_other else project
        if os.path.lexists(folder / ".git"):
            break
    return Project()


def _project_in(folder: Path) -> Project | None:
    paths = (folder / name for name in (OWN_FILE, PYPROJECT))
    found = [(path, values) for path in paths if (values := _values(path)) is not None]
    if not found:
        return None
    if len(found) > 1:
        raise file_mistake(
            str(folder / OWN_FILE),
            f"there are settings both here and under [tool.opgen] in {folder / PYPROJECT}",
            "keep one of the two",
        )
    path, values = found[0]
    return Project(
        path,
        _from_here(folder, values["specs"]),
        _from_here(folder, values["output"]),
        tuple(values["targets"]),
        tuple(values["only"]),
        values["package"],
        values["header"],
    )


def _from_here(folder: Path, written: str) -> Path:
    path = os.path.expanduser(written.replace("\\", "/"))
    return Path(path if os.path.isabs(path) else os.path.relpath(folder / path))


def _values(path: Path) -> dict[str, Any] | None:
    is_own = path.name == OWN_FILE
    if not (os.path.lexists(path) if is_own else os.path.isfile(path) and os.access(path, os.R_OK)):
        return None
    data = read_bytes(path, str(path))
    # Without its zero bytes, UTF-16 reads like ASCII.
    if not is_own and not re.search(_TABLE, data.replace(b"\0", b"")):
        return None
    key = digest("settings", code_digest(), path.name, data)
    return cache.cached(key, lambda: _read(decode(data, str(path)), is_own)) or None


def _read(source: Source, is_own: bool) -> dict[str, Any]:
    from opgen.settings.reader import read_settings

    settings = read_settings(source, is_own)
    return {} if settings is None else settings.model_dump()
