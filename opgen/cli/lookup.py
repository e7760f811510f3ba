"""Finds the op that a command line names."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from opgen.diagnostics import did_you_mean
from opgen.errors import UsageError
from opgen.settings.project import find_project
from opgen.spec.folder import find_namespaces, shipped_folder

if TYPE_CHECKING:
    from opgen.catalog.definition import Definition, Version
    from opgen.catalog.library import Shelf


# As `--specs` and `--shipped` give them: None is the shipped folder.
Folders = list[str | None]


def project_specs() -> str | None:
    """The spec folder of the settings, if it has ops other than the shipped ones."""
    project = find_project()
    if project.file is None or project.owns(shipped_folder()) or not project.specs.is_dir():
        return None
    return str(project.specs) if find_namespaces(project.specs) else None


def shelves_of(specs: str | Folders | None) -> dict[str, Shelf]:
    from opgen.catalog.library import read_library

    for folder in specs if isinstance(specs, list) else [specs]:
        if folder is not None and os.path.isfile(folder):
            raise UsageError(f"`{folder}` is a file; name the folder that holds the specs")
        if folder is not None and not os.path.isdir(folder):
            raise UsageError(f"there is no folder `{folder}`")
    return read_library(specs)


def find_op(name: str, specs: Folders | None, opset: int | None) -> tuple[Definition, Version]:
    """The namespace may be left out where only one has the op. The project's ops come first."""
    namespace, _, short = name.rpartition(".")
    own = project_specs() if specs is None else None
    searched: list[Shelf] = []
    for folder in (own, None) if own else (specs,):
        shelves = shelves_of(folder)
        searched += shelves.values()
        asked = [shelf for key, shelf in shelves.items() if namespace in ("", key)]
        if found := [shelf.definitions[short] for shelf in asked if short in shelf.definitions]:
            break
    if len(found) > 1:
        found = [it for it in found if shelves[it.namespace].claims(short)] or found
    if len(found) > 1:
        names = " or ".join(f"`{definition.full_name}`" for definition in found)
        raise UsageError(f"several namespaces have `{name}`: write {names}")
    if not found:
        known = [d for shelf in searched for d in shelf.definitions.values()]
        hints = [did_you_mean(name, (d.full_name if namespace else d.name for d in known))]
        if specs is None and not own and os.path.isdir("specs"):
            hints.append("for your own ops, pass `--specs specs`")
        where = " or ".join(
            f"in {it}" if it else "among the shipped specs" for it in specs or [None]
        )
        where = f"in {own} or {where}" if own else where
        raise UsageError(
            "; ".join(filter(None, [f"there is no op `{name}` {where}", *hints[::-1]]))
        )
    version = found[0].at(opset)
    if version is None:
        first = found[0].versions[0].signature.since
        raise UsageError(f"{found[0].full_name} has a spec from opset {first} on, not at {opset}")
    return found[0], version
