"""ONNX's tensors and attributes in the forms that infer functions take.

Messages are read field by field, so that large weights are never copied and numpy is not needed.
A repeated field is sliced before a loop, which is several times as fast as iterating over it.
"""

from __future__ import annotations

import math
import struct
from typing import Any

from opgen.runtime.limits import MAX_RANK, MAX_VALUE


class Malformed(Exception):
    """The model breaks ONNX's format. Unlike a ShapeError, no branch condition can excuse it."""

    # The innermost node that it was raised in.
    place = ""


# By the number of each in `TensorProto.DataType`.
DTYPES = dict(
    enumerate(
        (
            *("float32", "uint8", "int8", "uint16", "int16", "int32", "int64", "string", "bool"),
            *("float16", "float64", "uint32", "uint64", "complex64", "complex128", "bfloat16"),
            *("float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz", "uint4"),
            *("int4", "float4_e2m1fn", "float8_e8m0fnu", "uint2", "int2"),
            *("float6_e2m3fn", "float6_e3m2fn"),
        ),
        start=1,
    )
)

# The dtypes whose elements are read: the `struct` code, and the field used without `raw_data`.
_STORAGE = {
    "bool": ("?", "int32_data"),
    "int8": ("b", "int32_data"),
    "int16": ("h", "int32_data"),
    "int32": ("i", "int32_data"),
    "int64": ("q", "int64_data"),
    "uint8": ("B", "int32_data"),
    "uint16": ("H", "int32_data"),
    "uint32": ("I", "uint64_data"),
    "uint64": ("Q", "uint64_data"),
    "float16": ("e", "int32_data"),
    "bfloat16": ("H", "int32_data"),
    "float32": ("f", "float_data"),
    "float64": ("d", "double_data"),
}

# `AttributeProto.AttributeType`.
FLOAT, INT, STRING, TENSOR, GRAPH, FLOATS, INTS, STRINGS = range(1, 9)
SPARSE_TENSOR, TYPE_PROTO = 11, 13

_ACCEPTED = {
    "int": (INT,),
    "bool": (INT,),
    "float": (FLOAT, INT),
    "number": (FLOAT, INT),
    "str": (STRING,),
    "layout": (STRING,),
    "dtype": (INT, STRING),
    "ints": (INTS,),
    "floats": (FLOATS, INTS),
    "strs": (STRINGS,),
    "tensor": (TENSOR, SPARSE_TENSOR),
}

# The dims, the dtype and the elements of a tensor.
Parts = tuple[tuple[int, ...], str | None, tuple[Any, ...] | None]


def text(value: str | bytes) -> str:
    return value if isinstance(value, str) else value.decode("utf-8", "replace")


def domain_name(domain: str) -> str:
    return "" if domain == "ai.onnx" else domain


def read_opsets(imports: Any) -> dict[str, int]:
    return {domain_name(entry.domain): entry.version for entry in imports}


def read_dense(proto: Any, most_floats: int = MAX_VALUE) -> Parts:
    dims = _read_dims(proto, proto.name)
    dtype = DTYPES.get(proto.data_type)
    count = math.prod(dims)
    if dtype is None or dtype not in _STORAGE or count > MAX_VALUE or proto.data_location:
        return dims, dtype, None
    if count > most_floats and "float" in dtype:
        return dims, dtype, None
    code, field = _STORAGE[dtype]
    try:
        data = proto.raw_data
        if not data:
            # float16 is stored as its bits.
            data = struct.pack(f"<{count}{code.replace('e', 'H')}", *getattr(proto, field))
        elements = struct.unpack(f"<{count}{code}", data)
        if dtype == "bfloat16":  # the upper half of a float32
            data = struct.pack(f"<{count}I", *[bits << 16 for bits in elements])
            elements = struct.unpack(f"<{count}f", data)
        return dims, dtype, elements
    except struct.error:
        if not proto.raw_data and not getattr(proto, field):
            return dims, dtype, None  # a model that was saved without its weights
        raise Malformed(
            f"the data of the tensor {proto.name!r} is not {count} elements of {dtype}"
        ) from None


def read_sparse(proto: Any) -> Parts:
    dims = _read_dims(proto, proto.values.name)
    dtype = DTYPES.get(proto.values.data_type)
    count = math.prod(dims)
    if count > MAX_VALUE:
        return dims, dtype, None
    values = read_dense(proto.values)[2]
    layout, _, indices = read_dense(proto.indices)
    if values is None or indices is None:
        return dims, dtype, None
    if len(layout) == 2 and layout[1] == len(dims):
        strides = [math.prod(dims[axis + 1 :]) for axis in range(len(dims))]
        indices = tuple(
            sum(indices[row * len(dims) + axis] * stride for axis, stride in enumerate(strides))
            for row in range(layout[0])
        )
    if len(indices) != len(values) or not all(0 <= index < count for index in indices):
        raise Malformed(f"the indices of the sparse tensor {proto.values.name!r} do not fit it")
    zero = False if dtype == "bool" else 0.0 if "float" in str(dtype) else 0
    stored = dict(zip(indices, values, strict=True))
    return dims, dtype, tuple(stored.get(index, zero) for index in range(count))


def _read_dims(proto: Any, name: str) -> tuple[int, ...]:
    dims = tuple(proto.dims[:])
    if dims and (min(dims) < 0 or len(dims) > MAX_RANK):
        raise Malformed(f"the tensor {name!r} has a negative dim, or more than {MAX_RANK} dims")
    return dims


def spelling(proto: Any) -> object:
    """A key that is equal only for equal attributes. Weights are not copied to make it."""
    dims = proto.t.dims
    if (dims and math.prod(dims[:]) > MAX_VALUE) or proto.type == SPARSE_TENSOR:
        return object()
    return proto.SerializeToString()


def read_attribute(name: str, proto: Any, kind: str) -> Any:
    """The value for a spec's attribute of this kind: `Parts` for a tensor, None if not given."""
    stored = proto.type
    if stored not in _ACCEPTED[kind]:
        found = proto.AttributeType.Name(stored)
        raise Malformed(f"the attribute {name} must be of type {kind}, not {found}")
    if stored == INT:
        number = proto.i
        if kind != "dtype":
            return number != 0 if kind == "bool" else number
        if number and number not in DTYPES:
            raise Malformed(f"the attribute {name} must be a dtype, and {number} is none")
        return DTYPES.get(number)
    if stored == INTS:
        return tuple(proto.ints[:])
    if stored == TENSOR:
        return read_dense(proto.t)
    if stored == FLOAT:
        return proto.f
    if stored == STRING:
        return text(proto.s)
    if stored == FLOATS:
        return tuple(proto.floats)
    if stored == STRINGS:
        return tuple(map(text, proto.strings))
    return read_sparse(proto.sparse_tensor)
