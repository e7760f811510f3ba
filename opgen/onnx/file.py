"""Reads a model without its external weights."""

from __future__ import annotations

import os
from typing import Any

from opgen.atomic import write_atomically
from opgen.runtime.errors import ShapeError


def import_onnx() -> Any:
    try:
        import onnx
    except ImportError as error:
        message = "reading ONNX models needs the onnx package: pip install 'opgen[onnx]'"
        raise ModuleNotFoundError(message, name="onnx") from error
    return onnx


def read_model(source: Any) -> Any:
    """A ModelProto from one, its bytes or its path. A file that cannot be opened is an OSError."""
    onnx = import_onnx()
    if isinstance(source, onnx.ModelProto):
        model, shown = source, "this"
    elif isinstance(source, bytes | bytearray | memoryview | str | os.PathLike):
        shown = os.fsdecode(source) if isinstance(source, str | os.PathLike) else "this"
        try:
            if isinstance(source, str | os.PathLike):
                model = onnx.load_model(shown, load_external_data=False)
            else:
                model = onnx.load_model_from_string(bytes(source))
        except (OSError, MemoryError):
            raise
        except Exception:  # each of ONNX's formats has errors of its own
            raise ShapeError(f"{shown} is not an ONNX model, or is cut short") from None
    else:
        kind = type(source).__name__
        raise ShapeError(f"a model is a path, a ModelProto or its bytes, not a {kind}")
    if not model.HasField("graph"):
        raise ShapeError(f"{shown} is not an ONNX model: it holds no graph")
    if not model.opset_import:
        raise ShapeError(f"{shown} is not a whole ONNX model: it imports no opset")
    return model


def has_external_data(model: Any) -> bool:
    """Whether some tensor lives in a file whose path is relative to the model's."""
    holders = [model.graph, *model.functions]
    for holder in holders:
        attributes = [proto for node in holder.node for proto in node.attribute]
        tensors = [*getattr(holder, "initializer", ()), *(proto.t for proto in attributes)]
        if any(proto.data_location for proto in tensors):
            return True
        holders += [proto.g for proto in attributes if proto.HasField("g")]
    return False


def write_model(model: Any, path: str) -> None:
    """In the format that the path's suffix names. A failure leaves what was there untouched."""
    registry = import_onnx().serialization.registry
    suffix = os.path.splitext(path)[1]
    data = registry.get(registry.get_format_from_file_extension(suffix) or "protobuf")
    data = data.serialize_proto(model)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
        with open(path, "wb") as file:
            file.write(data)
        return
    path = os.path.realpath(path)
    write_atomically(path, data)
