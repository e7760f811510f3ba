"""The public name of the harness that runs generated C++ from Python."""

from opgen.testing.harness import CppRules, HarnessError, Output, Refused, find_compiler

__all__ = ["CppRules", "HarnessError", "Output", "Refused", "find_compiler"]
