"""The targets that a build can write. Each is imported only when it has something to write."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from opgen.targets.header import with_header
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing, Target

if TYPE_CHECKING:
    from opgen.ir.rule import Op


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
    "mindspore-in-tree": _Entry(
        "opgen.targets.mindspore.in_tree", needs=("mindspore-opdef",), by_default=False
    ),
    "torch": _Entry("opgen.targets.torch", needs=("python",), by_default=False),
    "onnx": _Entry("opgen.targets.onnx", needs=("python",), by_default=False),
    "openvino": _Entry("opgen.targets.openvino", needs=("python", "cpp"), by_default=False),
    "tests": _Entry("opgen.targets.tests", needs=("python",)),
}
DEFAULT_TARGETS = tuple(name for name, entry in TARGETS.items() if entry.by_default)


def with_needs(names: Iterable[str]) -> tuple[str, ...]:
    wanted = set(names)
    while missing := {need for name in wanted for need in TARGETS[name].needs} - wanted:
        wanted |= missing
    return tuple(name for name in TARGETS if name in wanted)


class _Fitted(NamedTuple):
    """A target whose files have a project's package name and header."""

    target: Target
    package: str
    header: str

    def op_files(self, op: Op, package: str = "") -> dict[str, str]:
        return self._headed(self.target.op_files(op, package or self.package))

    def shared_files(self, ops: Sequence[Listing], package: str = "") -> dict[str, str]:
        return self._headed(self.target.shared_files(ops, package or self.package))

    def _headed(self, files: dict[str, str]) -> dict[str, str]:
        return {path: with_header(path, text, self.header) for path, text in files.items()}


def load_target(name: str, package: str = DEFAULT_PACKAGE, header: str = "") -> Target:
    return _Fitted(cast(Target, importlib.import_module(TARGETS[name].module)), package, header)
