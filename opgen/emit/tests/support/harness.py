"""Calls the compiled C++ rules. A copy holds the harness itself."""

from opgen.emit.harness.client import CppRules
from opgen.emit.harness.compiler import HarnessError, find_compiler

__all__ = ["CppRules", "HarnessError", "find_compiler"]
