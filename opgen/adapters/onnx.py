"""An op's rule as an ONNX schema, for `onnx.shape_inference` and the checker."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .rule import Made, Rule, rules_of

try:
    import onnx
    from onnx import helper, numpy_helper
except ModuleNotFoundError as error:
    error.msg = "this adapter needs ONNX: pip install onnx"
    raise

if TYPE_CHECKING:
    from opgen.runtime.signature import Attribute

__all__ = ["register_schema"]

_Schema: Any = onnx.defs.OpSchema
_Option = _Schema.FormalParameterOption
_ATTRIBUTE_TYPES = {
    **{"int": "INT", "bool": "INT", "dtype": "INT", "float": "FLOAT", "number": "FLOAT"},
    **{"str": "STRING", "layout": "STRING", "tensor": "TENSOR"},
    **{"ints": "INTS", "floats": "FLOATS", "strs": "STRINGS"},
}
_RENAMED = {
    **{"FLOAT": "float32", "DOUBLE": "float64", "FLOAT8E8M0": "float8_e8m0fnu"},
    **{f"FLOAT{f}": f"float{f[0]}_{f[1:].lower()}fn" for f in ("4E2M1", "6E2M3", "6E3M2")},
}
_DTYPES = {
    code: _RENAMED.get(name) or name.lower().replace("8e", "8_e")
    for name, code in onnx.TensorProto.DataType.items()
    if code
}
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
# As many elements as a Tensor holds.
_MOST_ELEMENTS = 1024
_MOST_UNTYPED = 6
_MOST_FORMULAS = 4096

_registered: set[tuple[str, int, str]] = set()
# The formula behind each dim name that was written, so that the next op can go on from it.
_formulas: dict[tuple[Any, str], Any] = {}


def register_schema(op: Any, domain: str, *, name: str | None = None) -> None:
    """Tells ONNX about each version of an op. Calling it again replaces them.

    Args:
        op: A loaded op or a generated infer function.
        domain: The domain of its nodes, such as "com.example".
        name: Their `op_type`, by default the op's name.

    Raises:
        ValueError: If ONNX cannot state the op.
    """
    if not hasattr(_Schema, "set_type_and_shape_inference_function"):
        raise ImportError("this adapter needs a newer ONNX: pip install 'onnx>=1.19'")
    schemas = [_schema(rule, name or rule.short_name, domain) for rule in rules_of(op)]
    for key in [key for key in _registered if key[::2] == (schemas[0].name, domain)]:
        _registered.remove(key)
        with contextlib.suppress(onnx.defs.SchemaError):
            onnx.defs.deregister_schema(*key)
    for schema in schemas:
        onnx.defs.register_schema(schema)
        _registered.add((schema.name, schema.since_version, domain))


def _schema(rule: Rule, name: str, domain: str) -> Any:
    rule.check_is_pure("ONNX")
    signature = rule.signature
    constraints: dict[str, list[str]] = {}

    def parameter(it: Any, side: Sequence[Any], key: str, dtypes: Any) -> Any:
        several = it.is_list or it.variadic
        if several and it is not side[-1]:
            raise rule.cannot_state("ONNX", f"only the last may be several tensors, not {it.name}")
        names = (
            onnx.TensorProto.DataType.Name(_CODES[dtype]) for dtype in dtypes if dtype in _CODES
        )
        constraints[key] = [f"tensor({name.lower()})" for name in sorted(names)]
        is_optional = it.optional or getattr(it, "conditional", False)
        option = (
            _Option.Variadic if several else _Option.Optional if is_optional else _Option.Single
        )
        # The rule itself checks how many tensors there are, and that their dtypes agree.
        least = int(not it.is_list)
        return _Schema.FormalParameter(
            it.name, key, it.doc, param_option=option, is_homogeneous=not several, min_arity=least
        )

    inputs = [
        parameter(x, signature.inputs, x.dtypes, signature.allowed_by_opset(x.dtypes)[rule.opset])
        if x.dtypes
        else parameter(x, signature.inputs, f"T_in_{x.name}", _CODES)
        for x in signature.inputs
    ]
    outputs = [
        parameter(y, signature.outputs, f"T_out_{y.name}", _CODES) for y in signature.outputs
    ]
    schema = _Schema(
        name,
        domain,
        rule.opset,
        (rule.infer.__doc__ or "").partition("\n")[0],
        inputs=inputs,
        outputs=outputs,
        attributes=[_attribute(attr) for attr in signature.attrs],
        type_constraints=[(key, types, "") for key, types in constraints.items()],
    )
    schema.set_type_and_shape_inference_function(functools.partial(_infer, rule))
    return schema


def _attribute(attr: Attribute) -> Any:
    kind = "INT" if attr.codes else _ATTRIBUTE_TYPES[attr.kind]
    codes = _CODES if attr.kind == "dtype" else attr.codes
    default = codes.get(attr.default) if codes else attr.default
    if default is None or attr.kind == "tensor":
        type_ = getattr(_Schema.AttrType, kind)
        return _Schema.Attribute(attr.name, type_, attr.doc, required=attr.required)
    default = float(default) if kind == "FLOAT" else int(default) if kind == "INT" else default
    proto = helper.make_attribute(attr.name, default, attr_type=getattr(onnx.AttributeProto, kind))
    return _Schema.Attribute(attr.name, proto, attr.doc)


def _infer(rule: Rule, context: Any) -> None:
    results, refusals = [], []
    try:
        for arguments in _readings(rule, context):
            try:
                results.append(_output_types(rule, rule(arguments), context.get_num_outputs()))
            except rule.runtime.ShapeError as error:
                refusals.append(error)
    except rule.runtime.ShapeError as error:
        refusals.append(error)
    if refusals and not results:
        raise onnx.shape_inference.InferenceError(f"{context.get_display_name()}: {refusals[0]}")
    for at, options in enumerate(zip(*results, strict=False)):
        dtypes = {dtype for dtype, _ in options}
        if len(dtypes) == 1 and (code := _CODES.get(dtypes.pop() or "")):
            shape = _common([shape for _, shape in options])
            context.set_output_type(at, helper.make_tensor_type_proto(code, shape))


def _common(shapes: list[Any]) -> Any:
    if None in shapes or len({len(shape) for shape in shapes}) > 1:
        return None
    return [dims[0] if len(set(dims)) == 1 else None for dims in zip(*shapes, strict=True)]


def _readings(rule: Rule, context: Any) -> Iterator[dict[str, Any]]:
    """The arguments that the node may have.

    ONNX tells an omitted input no other way than one whose type it does not know: by no type.
    """
    signature, count = rule.signature, context.get_num_inputs()
    attrs = {attr.name: _read_attribute(rule, attr, context) for attr in signature.attrs}
    attrs["output_count"] = context.get_num_outputs()
    choices: list[list[Any]] = []
    for at in range(count):
        if at >= len(signature.inputs) and not any(
            x.is_list or x.variadic for x in signature.inputs
        ):
            why = f"has {len(signature.inputs)} inputs, but was given {count}"
            raise rule.runtime.ShapeError(f"{rule.name}: {why}")
        x = signature.inputs[min(at, len(signature.inputs) - 1)]
        tensor = _read_input(rule, context, at, x.value_read)
        may_be_omitted = x.optional_items if x.is_list else x.optional
        unknown = [None] * may_be_omitted + [rule.runtime.Tensor(None)]
        choices.append(unknown if tensor is None else [tensor])
    if sum(len(options) > 1 for options in choices) > _MOST_UNTYPED:
        return
    for tensors in itertools.product(*choices):
        arguments = dict(attrs)
        for at, x in enumerate(signature.inputs):
            rest = list(tensors[at:])
            several = (x.is_list or x.variadic) and (rest or not x.optional)
            arguments[x.name] = rest if several else next(iter(rest), None)
        yield arguments


def _read_input(rule: Rule, context: Any, at: int, needs_value: bool) -> Any:
    type_ = context.get_input_type(at)
    if type_ is None or type_.WhichOneof("value") is None:
        return None
    if not type_.HasField("tensor_type"):
        raise rule.runtime.ShapeError(f"{rule.name}: its input {at} is no tensor")
    if needs_value and (data := context.get_input_data(at)) is not None:
        return _read_tensor(rule, data)
    proto = type_.tensor_type
    shape = [_read_dim(rule, dim) for dim in proto.shape.dim] if proto.HasField("shape") else None
    shape = shape and [None if isinstance(dim, int) and dim < 0 else dim for dim in shape]
    dtype, value = _DTYPES.get(proto.elem_type), None
    if needs_value and dtype in ("int32", "int64") and shape is not None and len(shape) <= 1:
        # With `data_prop`, ONNX follows the elements of what `Shape` gives. 1.20 fails here.
        with contextlib.suppress(RuntimeError):
            if (known := context.get_symbolic_input(at)) is not None:
                value = [_read_dim(rule, dim) for dim in known.dim]
                shape = [len(value)] if shape else shape
    return rule.runtime.Tensor(shape, dtype, value)


def _read_dim(rule: Rule, dim: Any) -> Any:
    if not dim.dim_param:
        return dim.dim_value if dim.HasField("dim_value") else None
    # A name is 1 or more, but ONNX's own names and formulas stand for dims that may be 0.
    may_be_zero = re.fullmatch(r"unk__\d+|u\d+|.*[-+*/%(].*", dim.dim_param)
    name = rule.symbolic.symbol(dim.dim_param, 0 if may_be_zero else 1)
    return _formulas.get((rule.symbolic, dim.dim_param), name)


def _read_tensor(rule: Rule, proto: Any) -> Any:
    dtype = _DTYPES.get(proto.data_type)
    value = None
    if math.prod(proto.dims) <= _MOST_ELEMENTS and not proto.data_location and dtype != "string":
        # A model that was saved without its weights has no data.
        with contextlib.suppress(ValueError):
            value = numpy_helper.to_array(proto)
    return rule.runtime.Tensor(tuple(proto.dims), dtype, value)


def _read_attribute(rule: Rule, attr: Attribute, context: Any) -> Any:
    proto = context.get_attribute(attr.name)
    if proto is None:
        return None
    value = helper.get_attribute_value(proto)
    if isinstance(value, onnx.TensorProto):
        return _read_tensor(rule, value)
    if attr.kind == "dtype" and isinstance(value, int):
        return _DTYPES.get(value, str(value)) if value else None
    return [*map(_text, value)] if isinstance(value, list) else _text(value)


def _text(value: Any) -> Any:
    return value.decode("utf-8", "replace") if isinstance(value, bytes) else value


def _output_types(rule: Rule, made: Made, count: int) -> list[tuple[str | None, Any]]:
    """The dtype and the shape of each of the node's outputs, as far as the rule tells them."""
    types: list[tuple[str | None, Any]] = []
    for y in rule.signature.outputs:
        tensors = made.tensors(y)
        if y.is_list and isinstance(made.outputs.get(y.name), list):
            if len(types) + len(tensors) != count:
                why = f"it gives {len(types) + len(tensors)} tensors, but has {count} outputs"
                raise rule.runtime.ShapeError(f"{rule.name}: {why}")
        for x in tensors:
            shape = [_write_dim(rule, dim) for dim in x.dims] if type(x.dims) is tuple else None
            types.append((x.dtype, shape))
        types += [(None, None)] * (not tensors)
    return types[:count]


def _write_dim(rule: Rule, dim: Any) -> int | str | None:
    if isinstance(dim, int) or rule.is_unknown(dim):
        return dim if isinstance(dim, int) else None
    if (name := rule.symbolic.name_of(dim)) is not None:
        return str(name)
    if len(_formulas) >= _MOST_FORMULAS:
        del _formulas[next(iter(_formulas))]
    _formulas[rule.symbolic, str(dim)] = dim
    return str(dim)
