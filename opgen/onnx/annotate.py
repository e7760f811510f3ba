"""Writes inferred shapes into a model."""

from __future__ import annotations

from typing import Any

from opgen.onnx.protos import DTYPES
from opgen.onnx.shapes import ModelShapes
from opgen.runtime import symbolic
from opgen.runtime.tensor_type import Tensor

_NUMBERS = {name: number for number, name in DTYPES.items()}


def annotate(model: Any, shapes: ModelShapes) -> None:
    """Replaces the declared types of the main graph's tensors. A formula becomes a dim's name.

    What a model declares of a dim, a rank or a dtype that could not be inferred is kept.
    """
    graph = model.graph
    declared = [*graph.input, *graph.output, *graph.value_info]
    names = {value.name for value in declared}
    for name in (name for node in graph.node for name in node.output):
        # A name that is not valid UTF-8 comes as bytes, and cannot be written.
        if isinstance(name, str) and name and name not in names and shapes[name].dtype:
            declared.append(graph.value_info.add(name=name))
    taken = {dim.dim_param for value in graph.input for dim in value.type.tensor_type.shape.dim}
    for value in declared:
        if value.name in shapes and value.type.WhichOneof("value") in (None, "tensor_type"):
            _write(value.type, shapes[value.name], taken)


def _write(kind: Any, x: Tensor, taken: set[str]) -> None:
    if x.dtype:
        kind.tensor_type.elem_type = _NUMBERS[x.dtype]
    if type(x.dims) is not tuple or not kind.tensor_type.elem_type:
        return
    shape = kind.tensor_type.shape
    if len(shape.dim) != len(x.dims):
        shape.Clear()
        for _ in x.dims:
            shape.dim.add()
    shape.SetInParent()
    for dim, size in zip(shape.dim, x.dims, strict=True):
        if type(size) is int:
            dim.dim_value = size
        elif type(size) is symbolic.Dim:
            dim.dim_param = symbolic.name_of(size) or _formula_text(size, taken)


def _formula_text(formula: symbolic.Dim, taken: set[str]) -> str:
    """Dims with one `dim_param` are equal, and an input's dim may be named `past + 1`."""
    text = repr(formula)
    while text in taken:
        text = f"({text})"
    return text
