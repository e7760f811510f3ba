"""The targets that a build can write. Each is imported only when it has something to write."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from typing import NamedTuple, cast

from opgen.targets.target import Target


class _Entry(NamedTuple):
    module: str
    # The targets whose files it cannot work without.
    needs: tuple[str, ...] = ()
    by_default: bool = True


TARGETS = {
    "python": _Entry("opgen.targets.python"),
    "cpp": _Entry("opgen.targets.cpp"),
    "mindspore": _Entry("opgen.targets.mindspore", needs=("cpp",)),
    "mindspore-opdef": _Entry(
        "opgen.targets.mindspore.opdef", needs=("mindspore",), by_default=False
    ),
    "tests": _Entry("opgen.targets.tests", needs=("python",)),
}
DEFAULT_TARGETS = tuple(name for name, entry in TARGETS.items() if entry.by_default)


def with_needs(names: Iterable[str]) -> tuple[str, ...]:
    wanted = set(names)
    while missing := {need for name in wanted for need in TARGETS[name].needs} - wanted:
        wanted |= missing
    return tuple(name for name in TARGETS if name in wanted)


def load_target(name: str) -> Target:
    return cast(Target, importlib.import_module(TARGETS[name].module))
