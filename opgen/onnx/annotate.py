"""Writes inferred shapes into a model.

Runtimes trust what a model declares: they fold a dim that is a number, and take dims of one name
to be equal. So only what holds at every size, 0 included, and in every turn of a loop is written.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from opgen.onnx.file import import_onnx
from opgen.onnx.inputs import declared_dims
from opgen.onnx.log import Log
from opgen.onnx.model import Specs, infer_for_saving
from opgen.onnx.protos import DTYPES
from opgen.onnx.shapes import ModelShapes
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.unknown import UNKNOWN

_NUMBERS = {name: number for number, name in DTYPES.items()}
_FAILS = "runtimes refuse a model whose shapes show a branch or a body that must fail"


def annotate(model: Any, shapes: ModelShapes, specs: Specs = None) -> None:
    """Replaces the declared types of all tensors, for inputs as in `shapes`.

    A formula becomes a dim's name. What the main graph declares and cannot be inferred is kept.
    """
    graph = model.graph
    general, log = infer_for_saving(model, shapes, specs)
    writer = _Writer(general, log, shapes.unknowns)
    failure = next((e for x in (graph, *model.functions) for e in _failures(x.node, log)), None)
    if failure and not writer.changes_inputs:
        warnings.warn(f"no shapes are saved, since {_FAILS}\n{failure}", stacklevel=2)
        return
    for value in _declarations(graph):
        writer.write_main(value)
    _drop_untyped(graph)
    writer.write_bodies(graph.node)
    for function in model.functions:
        # `value_info` is a field of functions from IR version 10 on.
        writer.write_body(function, getattr(function, "value_info", ()))
    if failure:
        _check_loads(model, failure)


def _failures(nodes: Any, log: Log) -> Iterator[str]:
    """Why the branches and bodies that stay in the model must fail."""
    for node in nodes:
        bodies = [proto.g for proto in node.attribute if proto.HasField("g")]
        for body, other in zip(bodies, reversed(bodies), strict=True):
            if not _is_replaced(body, other, log):
                if error := log.of(body).error:
                    yield error
                yield from _failures(body.node, log)


def _is_replaced(branch: Any, other: Any, log: Log) -> bool:
    """Runtimes refuse a model for a branch that fails, even if it is never taken."""
    visits = log.of(branch)
    return bool(visits.error) and not visits.may_run and log.of(other).may_run


def _check_loads(model: Any, cause: str) -> None:
    inference = import_onnx().shape_inference
    try:
        inference.infer_shapes(model, strict_mode=True)
    except inference.InferenceError:
        raise ShapeError(f"the model cannot be saved at these sizes: {_FAILS}\n{cause}") from None
    # onnxruntime infers more than ONNX does.
    warnings.warn(f"the saved model may not load: {_FAILS}\n{cause}", stacklevel=3)


class _Writer:
    def __init__(self, shapes: ModelShapes, log: Log, unknowns: Iterable[str]) -> None:
        assert shapes.premises is not None
        self._shapes, self._log, self._premises = shapes, log, shapes.premises
        self._names = self._premises.names | {*unknowns}
        meanings = self._premises.meanings
        self.rebound = {n: size for n, size in meanings.items() if symbolic.name_of(size) != n}
        self.changes_inputs = bool(self.rebound or self._premises.shapes)

    def write_main(self, value: Any) -> None:
        x, restated = self._shapes.get(value.name), self._premises.shapes
        if value.name in restated:
            _replace_dims(value.type, restated[value.name], self._write_dim)
            if not value.type.HasField("tensor_type"):
                return
        elif self._premises.resized and value.name not in self._shapes.inputs:
            _forget_numbers(value.type)
        self.write(value.type, *((x.dims, x.dtype) if x else (UNKNOWN, None)))

    def write_bodies(self, nodes: Any) -> None:
        for node in nodes:
            bodies = [proto.g for proto in node.attribute if proto.HasField("g")]
            for body in bodies:
                self.write_body(body, _declarations(body))
                _drop_untyped(body)
            for body, other in zip(bodies, reversed(bodies), strict=True):
                if _is_replaced(body, other, self._log):
                    body.CopyFrom(other)

    def write_body(self, body: Any, declarations: Any) -> None:
        for value in declarations:
            dims, dtype = self._log.common_type(body, value.name)
            # Exporters declare what they saw in one run, or in a loop's first turn.
            if self._premises.resized:
                _forget_numbers(value.type)
            if dtype and value.type.HasField("tensor_type"):
                value.type.tensor_type.ClearField("shape")
            self.write(value.type, dims, dtype)
        self.write_bodies(body.node)

    def write(self, kind: Any, dims: Any, dtype: str | None) -> None:
        is_dense = kind.WhichOneof("value") in (None, "tensor_type")
        if is_dense and dtype:
            kind.tensor_type.elem_type = _NUMBERS[dtype]
        if type(dims) is not tuple or not kind.tensor_type.elem_type:
            for dim in declared_dims(kind):
                if dim.dim_param in self.rebound:
                    size = self.rebound[dim.dim_param]
                    dim.ClearField("dim_param")
                    self._write_dim(dim, size)
            return
        shape = kind.tensor_type.shape
        if len(shape.dim) != len(dims):
            shape.Clear()
            for _ in dims:
                shape.dim.add()
        shape.SetInParent()
        for dim, size in zip(shape.dim, dims, strict=True):
            if dim.dim_param in self.rebound:
                dim.ClearField("dim_param")
            self._write_dim(dim, size)

    def _write_dim(self, dim: Any, size: Any) -> None:
        if type(size) is int:
            dim.dim_value = size
        elif type(size) is symbolic.Dim:
            formula = repr(size)
            while formula in self._names:  # an input's `past + 1` need not be one more than `past`
                formula = f"({formula})"
            dim.dim_param = symbolic.name_of(size) or formula


def _declarations(graph: Any) -> list[Any]:
    """What the graph declares, with a new entry for each other output of a node."""
    names = {value.name for value in (*graph.input, *graph.output, *graph.value_info)}
    for name in (name for node in graph.node for name in node.output):
        # A name that is not valid UTF-8 comes as bytes, and cannot be written.
        if isinstance(name, str) and name and name not in names:
            graph.value_info.add(name=name)
    return [*graph.input, *graph.output, *graph.value_info]


def _drop_untyped(graph: Any) -> None:
    for at in reversed(range(len(graph.value_info))):
        if not graph.value_info[at].HasField("type"):
            del graph.value_info[at]


def _forget_numbers(kind: Any) -> None:
    for dim in declared_dims(kind):
        dim.ClearField("dim_value")


def _replace_dims(kind: Any, dims: Any, write: Callable[[Any, Any], None]) -> None:
    """Declares other dims for a tensor, or for those that a sequence or an optional holds."""
    which = kind.WhichOneof("value")
    if which in ("sequence_type", "optional_type"):
        _replace_dims(getattr(kind, which).elem_type, dims, write)
    elif which in ("tensor_type", "sparse_tensor_type"):
        stated = getattr(kind, which)
        stated.ClearField("shape")
        if type(dims) is tuple:
            stated.shape.SetInParent()
            for size in dims:
                write(stated.shape.dim.add(), size)
