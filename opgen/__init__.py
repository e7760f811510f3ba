"""Shape and dtype rules of tensor ops, from YAML specs: query them, or compile them to code."""

from __future__ import annotations

from importlib import import_module

# `typing` itself takes longer to import than the rest of this file.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from opgen.diagnostics import SpecError
    from opgen.onnx.model import infer_model
    from opgen.query.catalog import load
    from opgen.query.proofs import diff, prove
    from opgen.query.solve import solve
    from opgen.runtime.errors import ShapeError
    from opgen.runtime.tensor_type import Tensor

__all__ = ["ShapeError", "SpecError", "Tensor", "diff", "infer_model", "load", "prove", "solve"]

_HOMES = {
    "ShapeError": "opgen.runtime.errors",
    "SpecError": "opgen.diagnostics",
    "Tensor": "opgen.runtime.tensor_type",
    "diff": "opgen.query.proofs",
    "infer_model": "opgen.onnx.model",
    "load": "opgen.query.catalog",
    "prove": "opgen.query.proofs",
    "solve": "opgen.query.solve",
}

if not TYPE_CHECKING:  # A type checker would take every misspelt name for a real one.

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'opgen' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_HOMES[name]), name)
        return value


def __dir__() -> list[str]:
    return list(__all__)


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext opgen` adds the `%%opgen` cell magic."""
    from opgen.query.magic import register

    register(shell)
