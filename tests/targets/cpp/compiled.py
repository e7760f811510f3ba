"""The C++ of some ops, with no build. It shares its cache with `CppRules.from_folder`."""

from opgen.targets import cpp
from opgen.targets.target import Listing
from opgen.testing.harness import CppRules


def compile_rules(ops):
    ordered = sorted(ops, key=lambda op: (op.namespace, op.name))
    files = cpp.shared_files([Listing.of(op) for op in ordered])
    for op in ordered:
        files |= cpp.op_files(op)
    return CppRules(lambda path: files.get(f"cpp/{path}"))
