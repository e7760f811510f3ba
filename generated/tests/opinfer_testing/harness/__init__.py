# Copied here by opgen, as support for the generated tests. Do not edit.
"""Runs generated C++ rules from Python, so that tests can hold one target against the other."""

from .client import CppRules, Output, Refused
from .compiler import HarnessError, find_compiler

__all__ = ["CppRules", "HarnessError", "Output", "Refused", "find_compiler"]
