# Copied here by opgen, as support for the generated tests. Do not edit.
"""Calls the compiled C++ rules. A copy holds the harness itself."""

from .client import CppRules
from .compiler import HarnessError, find_compiler

__all__ = ["CppRules", "HarnessError", "find_compiler"]
