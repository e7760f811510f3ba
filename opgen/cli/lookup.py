"""Finds the op that a command line names."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from opgen.diagnostics import did_you_mean
from opgen.errors import UsageError

if TYPE_CHECKING:
    from opgen.catalog.definition import Definition, Version
    from opgen.catalog.library import Shelf


def shelves_of(specs: str | None) -> dict[str, Shelf]:
    from opgen.catalog.library import read_library

    if specs is not None and not os.path.isdir(specs):
        raise UsageError(f"there is no folder `{specs}`")
    return read_library(specs)


def find_op(name: str, specs: str | None, opset: int | None) -> tuple[Definition, Version]:
    """The namespace may be left out where only one has the op."""
    namespace, _, short = name.rpartition(".")
    shelves = shelves_of(specs)
    asked = [shelf for own, shelf in shelves.items() if namespace in ("", own)]
    found = [shelf.definitions[short] for shelf in asked if short in shelf.definitions]
    if len(found) > 1:
        names = " or ".join(f"`{definition.full_name}`" for definition in found)
        raise UsageError(f"several namespaces have `{name}`: write {names}")
    if not found:
        known = [d for shelf in shelves.values() for d in shelf.definitions.values()]
        hints = [did_you_mean(name, (d.full_name if namespace else d.name for d in known))]
        if specs is None and os.path.isdir("specs"):
            hints.append("for your own ops, pass `--specs specs`")
        where = "among the shipped specs" if specs is None else f"in {specs}"
        raise UsageError(
            "; ".join(filter(None, [f"there is no op `{name}` {where}", *hints[::-1]]))
        )
    version = found[0].at(opset)
    if version is None:
        first = found[0].versions[0].signature.since
        raise UsageError(f"{found[0].full_name} has a spec from opset {first} on, not at {opset}")
    return found[0], version
