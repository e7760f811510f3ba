"""Runs generated C++ rules from Python, so that tests can hold one target against the other."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from opgen.emit import cpp
from opgen.emit.harness.client import CppRules, Output, Refused
from opgen.emit.harness.compiler import HarnessError, find_compiler
from opgen.emit.target import Listing

if TYPE_CHECKING:
    from opgen.rule.model import Op

__all__ = ["CppRules", "HarnessError", "Output", "Refused", "compile_rules", "find_compiler"]


def compile_rules(ops: Iterable[Op]) -> CppRules:
    """The C++ of these ops, with no build. It shares its cache with `CppRules.from_folder`."""
    ordered = sorted(ops, key=lambda op: (op.namespace, op.name))
    files = cpp.shared_files([Listing.of(op) for op in ordered])
    for op in ordered:
        files |= cpp.op_files(op)
    return CppRules(lambda path: files.get(f"cpp/{path}"))
