"""Reads the small constants that a model keeps in files beside it."""

from __future__ import annotations

import math
import os
from typing import Any

from opgen.onnx import protos
from opgen.runtime.dtypes import BITS
from opgen.runtime.limits import MAX_VALUE

# Shapes are computed in these. Of other dtypes, more than a Resize takes is a weight.
_SHAPE_DTYPES = ("int64", "int32", "bool")
_MOST_OTHERS = 10


def read_external(proto: Any, model_path: str, is_needed: bool) -> Any:
    """A copy of the tensor that holds its data. The tensor itself if that is large or not there."""
    dtype, count = protos.DTYPES.get(proto.data_type), math.prod(proto.dims)
    most = MAX_VALUE if is_needed or dtype in _SHAPE_DTYPES else _MOST_OTHERS
    if dtype is None or not 0 < count <= most or not BITS[dtype] or BITS[dtype] % 8:
        return proto
    size = count * BITS[dtype] // 8
    entries = {entry.key: entry.value for entry in proto.external_data}
    folder = os.path.dirname(model_path)
    # A download cache keeps a model and its data as links into one other folder.
    homes = {os.path.realpath(folder), os.path.dirname(os.path.realpath(model_path))}
    try:
        path = os.path.realpath(os.path.join(folder, os.fsdecode(entries.get("location", ""))))
        is_beside = any(os.path.commonpath([home, path]) == home for home in homes)
        if not is_beside or not os.path.isfile(path) or int(entries.get("length", size)) != size:
            return proto
        with open(path, "rb") as file:
            file.seek(int(entries.get("offset", 0)))
            data = file.read(size)
    except (OSError, ValueError, OverflowError):
        return proto
    if len(data) != size:
        return proto
    return type(proto)(dims=proto.dims, data_type=proto.data_type, raw_data=data)
