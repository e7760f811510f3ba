"""The schemas of ONNX and of onnxruntime, in one form."""

from collections import defaultdict
from typing import NamedTuple

import onnx
from onnx import defs, helper
from onnxruntime.capi._pybind_state import get_all_operator_schema, get_all_opkernel_def


class Parameter(NamedTuple):
    name: str
    optional: bool
    variadic: bool
    variable: str
    # Of a sparse tensor, and of a map's values, too: specs take both as tensors.
    dtypes: frozenset[str]


class Attribute(NamedTuple):
    kind: str
    required: bool
    default: object


class Schema(NamedTuple):
    since: int
    inputs: list[Parameter]
    outputs: list[Parameter]
    attrs: dict[str, Attribute]


def dtype_name(code):
    if code == onnx.TensorProto.STRING:
        return "string"
    return helper.tensor_dtype_to_np_dtype(code).name


def _parameter(parameter, variable, constraints):
    types = [text[:-1].partition("(") for text in constraints.get(variable, [variable])]
    names = [
        inner.split(",")[-1].strip().upper()
        for kind, _, inner in types
        if kind in ("tensor", "sparse_tensor", "map")
    ]
    dtypes = frozenset(dtype_name(onnx.TensorProto.DataType.Value(name)) for name in names)
    option = parameter.option.name
    return Parameter(parameter.name, option == "Optional", option == "Variadic", variable, dtypes)


def _attribute(attribute):
    proto = onnx.AttributeProto.FromString(attribute._default_value)
    default = helper.get_attribute_value(proto) if proto.type else None
    return Attribute(attribute.type.name, attribute.required, default)


def _schema(schema):
    constraints = {t.type_param_str: t.allowed_type_strs for t in schema.type_constraints}
    variable = "type_str" if isinstance(schema, defs.OpSchema) else "typeStr"
    inputs, outputs = (
        [_parameter(p, getattr(p, variable), constraints) for p in parameters]
        for parameters in (schema.inputs, schema.outputs)
    )
    attrs = {name: _attribute(attribute) for name, attribute in schema.attributes.items()}
    return Schema(schema.since_version, inputs, outputs, attrs)


_VERSIONS = defaultdict(dict)
for _each in (*get_all_operator_schema(), *defs.get_all_schemas_with_history()):
    _VERSIONS[_each.domain, _each.name][_each.since_version] = _each


def schema_at(domain, name, opset):
    """ONNX's if it has one, or else onnxruntime's. None before the op's first opset."""
    versions = _VERSIONS[domain, name]
    since = max((since for since in versions if since <= opset), default=None)
    return None if since is None else _schema(versions[since])


def ops_with_cpu_kernel(domain):
    kernels = get_all_opkernel_def()
    return {
        k.op_name for k in kernels if (k.domain, k.provider) == (domain, "CPUExecutionProvider")
    }
