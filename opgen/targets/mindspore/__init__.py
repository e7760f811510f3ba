"""The MindSpore target: each op's primitive class and `<Op>Infer`, and their CMake file."""

from opgen.targets.mindspore.classic import op_files, shared_files

__all__ = ["op_files", "shared_files"]
