"""Adds the nearest valid sizes to the error of a walk that was given numbers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from opgen.onnx import protos
from opgen.onnx.inputs import Premises, declared_dims, is_placeholder, stated_size
from opgen.onnx.shapes import ModelShapes
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError


def with_nearest_sizes(
    error: ShapeError, graph: Any, premises: Premises, infer: Callable[[Premises], ModelShapes]
) -> ShapeError:
    """Walks again with a name for each number, since only names leave conditions."""
    numbers = {name: size for name, size in premises.bindings.items() if type(size) is int}
    shapes = dict(premises.shapes)
    for value in graph.input:
        if type(given := shapes.get(value.name)) is not tuple:
            continue
        declared, dims = list(declared_dims(value.type)), list(given)
        for axis, (dim, size) in enumerate(zip(declared, given, strict=False)):
            if type(size) is int and size != stated_size(dim) and len(declared) == len(given):
                name = protos.text(dim.dim_param)
                if (
                    is_placeholder(name)
                    or numbers.get(name, size) != size
                    or name in premises.names
                ):
                    name = f"{protos.text(value.name)}[{axis}]"
                numbers[name], dims[axis] = size, symbolic.symbol(name)
        shapes[value.name] = tuple(dims)
    if not numbers or numbers.keys() & premises.names:
        return error
    # A name cannot be 0, so that number stays if it is not the only one.
    named = {
        name: symbolic.symbol(name) for name, size in numbers.items() if size or len(numbers) == 1
    }
    general = premises._replace(
        bindings=premises.bindings | named, shapes=shapes, meanings=premises.meanings | named
    )
    try:
        advice = symbolic.nearest_sizes(infer(general).ledger_state, numbers)
    except ShapeError:
        return error
    first, newline, rest = str(error).partition("\n")
    return ShapeError("; ".join([first, *advice]) + newline + rest)
