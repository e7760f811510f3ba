"""Reads a model from its file or from a library's object, without its external weights."""

from __future__ import annotations

import os
import sys
import textwrap
from typing import Any

from opgen.atomic import write_atomically
from opgen.onnx import protos
from opgen.onnx.formats import identify
from opgen.runtime.errors import ShapeError

_EXPORT = "export it first: torch.onnx.export(model, example_inputs, dynamic_shapes=...)"
# By how the package and the name of a class begin.
_ADVICE = {
    "torch.Module": _EXPORT,
    "torch.ExportedProgram": _EXPORT,
    "onnx.GraphProto": "make one of it: onnx.helper.make_model(graph)",
    "onnx_ir.Graph": "make one of it: onnx_ir.Model(graph, ir_version=10)",
    "onnx_graphsurgeon.": "convert it first: onnx_graphsurgeon.export_onnx(graph)",
    "onnxscript.": "convert it first: function.to_model_proto()",
    "onnxruntime.OnnxModel": "pass its attribute `model`",
    "onnxruntime.": "pass the path that it was made from",
    "optimum.": "pass the path of its .onnx file",
    "keras.": "export it first: model.export(path, format='onnx')",
    "tensorflow.": "convert it first, with tf2onnx",
    "sklearn.": "convert it first: skl2onnx.to_onnx(model, example_input)",
    "mindspore.": "export it first: mindspore.export(..., file_format='ONNX')",
    "openvino.": "pass the .onnx file that it was converted from",
    "_io.": "pass its bytes: file.read(), or buffer.getvalue()",
}


def import_onnx() -> Any:
    try:
        import onnx
    except ImportError as error:
        message = "reading ONNX models needs the onnx package: pip install 'opgen[onnx]'"
        raise ModuleNotFoundError(message, name="onnx") from error
    return onnx


def read_model(source: Any) -> Any:
    """A ModelProto. A file that cannot be opened is an OSError."""
    if isinstance(source, import_onnx().ModelProto):
        return _whole(source, "this")
    if isinstance(source, bytes | bytearray | memoryview):
        return _parse(bytes(source), "this")
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _parse(file.read(), os.fsdecode(source))
    if (held := _ir_model(source)) is not None:
        return _whole(sys.modules["onnx_ir"].to_proto(held), "this")
    classes = [f"{c.__module__.partition('.')[0]}.{c.__name__}" for c in type(source).__mro__]
    advice = (how for c in classes for start, how in _ADVICE.items() if c.startswith(start))
    name = type(source).__name__
    article = "an" if name[0] in "AEIOUaeio" else "a"
    raise ShapeError(
        f"a model is a path, a ModelProto or its bytes, not {article} {name}"
        + next((f"; {how}" for how in advice), "")
    )


def _ir_model(source: Any) -> Any:
    """The `onnx_ir.Model` that this is, or that it holds as torch's `ONNXProgram` does."""
    kind = getattr(sys.modules.get("onnx_ir"), "Model", ())
    return next((x for x in (source, getattr(source, "model", None)) if isinstance(x, kind)), None)


def path_of(source: Any) -> str | None:
    """The path of a model's file, or of one that would lie beside its external data."""
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    held = _ir_model(source)
    for value in held.graph.initializers.values() if held is not None else ():
        if (folder := getattr(value.const_value, "base_dir", None)) is not None:
            return os.path.join(folder, "model.onnx")
    return None


def _parse(data: bytes, name: str) -> Any:
    onnx, form = import_onnx(), _format(name)
    is_text = form != "protobuf"
    try:
        content = data.decode("utf-8-sig") if is_text else data
        return _whole(onnx.load_model_from_string(content, form), name)
    except MemoryError:
        raise
    except ShapeError as error:
        message = str(error)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"{name}:{line}: this is not UTF-8 text, which its suffix calls for"
    except Exception as error:  # each of ONNX's formats has errors of its own
        message = f"{name} is not an ONNX model, or is cut short"
        if is_text:
            message += f"; read as {form}: {_reason(error)}"
    if cause := identify(data, name, is_text):
        message = f"{name} is not an ONNX model: {cause}"
    raise ShapeError(message)


def _reason(error: Exception) -> str:
    """A parser's own words, which have the line. ONNX's come as bytes."""
    said = error.args[0] if error.args and type(error.args[0]) is bytes else str(error)
    return textwrap.shorten(protos.text(said), 400, placeholder=" ...")


def _whole(model: Any, name: str) -> Any:
    if not model.HasField("graph"):
        raise ShapeError(f"{name} is not an ONNX model: it holds no graph")
    if not model.opset_import:
        raise ShapeError(f"{name} is not a whole ONNX model: it imports no opset")
    return model


def _format(path: str) -> str:
    suffix = os.path.splitext(path)[1]
    return import_onnx().serialization.registry.get_format_from_file_extension(suffix) or "protobuf"


def write_model(model: Any, path: str) -> None:
    """In the format that the path's suffix names. A failure leaves what was there untouched."""
    data = import_onnx().serialization.registry.get(_format(path)).serialize_proto(model)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
        with open(path, "wb") as file:
            file.write(data)
        return
    path = os.path.realpath(path)
    write_atomically(path, data)
