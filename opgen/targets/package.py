"""The name that generated code goes by: its Python package, C++ namespace, folder and library.

opgen's own templates and support code spell it `opinfer`. They are renamed before any text of a
spec is put into them, so a spec may use that word freely.
"""

from __future__ import annotations

import re

DEFAULT_PACKAGE = "opinfer"


def renamed(text: str, package: str) -> str:
    """A template or a support file of opgen's, for this package."""
    if package == DEFAULT_PACKAGE:
        return text
    spellings = {
        "namespace opinfer::": f"namespace {package}::",
        "opinfer::": f"{cpp_root(package)}::",
        "opinfer": package,
        "OPINFER": package.upper(),
    }
    return re.sub("|".join(spellings), lambda found: spellings[found[0]], text)


def cpp_root(package: str) -> str:
    """How C++ refers to the package, whose name an inner namespace or class may have too."""
    return package if package == DEFAULT_PACKAGE else f"::{package}"
