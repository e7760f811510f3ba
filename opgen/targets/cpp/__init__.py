"""The plain C++ target: each op's rule as C++17 that depends on nothing."""

from opgen.targets.cpp.op_sources import op_files
from opgen.targets.cpp.support import shared_files

__all__ = ["op_files", "shared_files"]
