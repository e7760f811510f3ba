"""Outlines a spec from an ONNX schema, be it the standard's or one of onnxruntime's own."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import onnx
from onnx import helper

from opgen.diagnostics import did_you_mean
from opgen.errors import UsageError
from opgen.importers.outline import Outline
from opgen.runtime.dtypes import BITS, dtype_name

_KINDS = onnx.AttributeProto
_TYPES: dict[int, str] = {
    _KINDS.INT: "int",
    _KINDS.FLOAT: "float",
    _KINDS.STRING: "str",
    _KINDS.INTS: "ints",
    _KINDS.FLOATS: "floats",
    _KINDS.STRINGS: "strs",
    _KINDS.TENSOR: "tensor",
}


def outline(source: str) -> Outline:
    """`source` is such as `Conv`, `Conv@11` or `com.microsoft.Gelu`."""
    schema = _schema(source)
    found = Outline(schema.name, schema.since_version)
    found.reference = {"onnxruntime": _full_name(schema)}
    taken = {each.name for each in (*schema.inputs, *schema.outputs)} | set(schema.attributes)
    # The variable that stands for each type parameter, and those that every call binds.
    variables: dict[str, str] = {}
    bound = set()
    for x in schema.inputs:
        dtypes, is_list = _dtypes(x)
        if not dtypes or (is_list and _option(x)["variadic"]):
            found.unstated[x.name] = _described(x)
            continue
        dtype: Any = dtypes[0] if len(dtypes) == 1 else dtypes
        parameter, is_homogeneous = _type_parameter(x)
        if len(dtypes) > 1 and is_homogeneous:
            dtype = variables[parameter] = parameter + "_type" * (parameter in taken)
            found.dtypes[dtype] = dtypes
            bound |= set() if x.option.name == "Optional" or is_list else {parameter}
        found.add_input(x.name, dtype=dtype, list=is_list, **_option(x))
    for name, attr in sorted(schema.attributes.items()):
        if int(attr.type) not in _TYPES or name in ("opset", "output_count"):
            why = ", but opgen reserves the name" * (int(attr.type) in _TYPES)
            found.unstated[name] = attr.type.name.lower() + why
            continue
        default = _default(attr)
        optional = default is None and not attr.required
        found.add_attr(name, type=_TYPES[int(attr.type)], default=default, optional=optional)
    for at, y in enumerate(schema.outputs):
        dtypes, is_list = _dtypes(y)
        if not dtypes or (is_list and _option(y)["variadic"]):
            found.unstated[f"the output {y.name}"] = _described(y)
            continue
        parameter, is_homogeneous = _type_parameter(y)
        dtype = variables[parameter] if parameter in bound and is_homogeneous else None
        dtype = dtypes[0] if len(dtypes) == 1 else dtype
        option, note = _option(y), ""
        if option["optional"] and not all(_option(z)["optional"] for z in schema.outputs[at:]):
            option, note = {}, "A node may skip it."
        found.add_output(y.name, note, dtype=dtype, list=is_list, **option)
    return found


def _full_name(schema: Any) -> str:
    return f"{schema.domain}.{schema.name}".lstrip(".")


def _schema(source: str) -> Any:
    parsed = re.fullmatch(r"(?:ai\.onnx\.(?=\w+(?:@|$)))?([\w.]+)(?:@([0-9]{1,9}))?", source)
    if not parsed:
        raise UsageError(f"`{source}` names no op; write `Conv`, `Conv@11` or `com.microsoft.Gelu`")
    name, opset = parsed.groups()
    schemas: list[Any] = list(onnx.defs.get_all_schemas_with_history())
    if name.rpartition(".")[0] not in {schema.domain for schema in schemas}:
        from onnxruntime.capi._pybind_state import get_all_operator_schema

        schemas = get_all_operator_schema()
    versions = {s.since_version: s for s in schemas if _full_name(s) == name}
    if not versions:
        help = did_you_mean(name, sorted(set(map(_full_name, schemas))))
        help = help or "write any other domain first, as in `com.microsoft.Gelu`"
        raise UsageError(f"there is no schema of `{name}`; {help}")
    reached = [since for since in versions if opset is None or since <= int(opset)]
    if not reached:
        raise UsageError(f"`{name}` exists only since opset {min(versions)}")
    return versions[max(reached)]


def _type_parameter(parameter: Any) -> tuple[str, bool]:
    """Its name, and whether all tensors of a variadic parameter share it."""
    if isinstance(parameter, onnx.defs.OpSchema.FormalParameter):
        return parameter.type_str, parameter.is_homogeneous
    return parameter.typeStr, parameter.isHomogeneous


def _option(parameter: Any) -> dict[str, bool]:
    return {key: parameter.option.name.lower() == key for key in ("optional", "variadic")}


def _described(parameter: Any) -> str:
    first, *others = sorted(parameter.types)
    return "variadic " * _option(parameter)["variadic"] + f"{first}{' and others' * bool(others)}"


def _dtypes(parameter: Any) -> tuple[list[str], bool]:
    """Those of its tensors; or, if it takes only sequences, those of their items."""
    for pattern in (r"tensor\((\w+)\)", r"seq\(tensor\((\w+)\)\)"):
        words = [found[1] for text in parameter.types if (found := re.fullmatch(pattern, text))]
        codes = (onnx.TensorProto.DataType.Value(word.upper()) for word in words)
        names = {dtype_name(helper.tensor_dtype_to_np_dtype(code)) for code in codes}
        if names:
            return [name for name in BITS if name in names], pattern.startswith("seq")
    return [], False


def _default(attr: Any) -> Any:
    proto = onnx.AttributeProto.FromString(attr._default_value)
    if proto.type in (_KINDS.UNDEFINED, _KINDS.TENSOR):
        return None
    value = helper.get_attribute_value(proto)
    return list(map(_plain, value)) if isinstance(value, list) else _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        # The shortest decimal that means this float32: 0.01, and not 0.009999999776482582.
        return float(str(np.float32(value)))
    return value.decode() if isinstance(value, bytes) else value
