"""What a target is: a module with `op_files` and `shared_files`, both from path to text.

Paths are relative to the output folder and use `/`. `shared_files` sees only a listing of each op,
so that a build can keep listings and compile just the specs that changed. `package` is the name
that the generated code goes by.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from opgen.ir.rule import Op


class Listing(NamedTuple):
    namespace: str
    name: str
    # The `since` of each version, oldest first, and of those that have an export function.
    versions: tuple[int, ...]
    exports: tuple[int, ...]
    cpp_namespace: str | None

    @classmethod
    def of(cls, op: Op) -> Listing:
        cpp_namespace = op.settings.cpp_namespace
        return cls(
            op.namespace,
            op.name,
            tuple(rule.since for rule in op.rules),
            tuple(rule.since for rule in op.rules if rule.export),
            None if cpp_namespace is None else str(cpp_namespace),
        )


class Target(Protocol):
    def op_files(self, op: Op, package: str = ...) -> dict[str, str]:
        """The files that belong to one op."""

    def shared_files(self, ops: Sequence[Listing], package: str = ...) -> dict[str, str]:
        """The files that all ops share. `ops` is sorted."""
