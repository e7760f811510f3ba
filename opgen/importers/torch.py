"""Outlines a spec from a torch schema, which is given as text or by its op's name."""

from __future__ import annotations

import functools
import re
from typing import Any

import torch

from opgen.diagnostics import did_you_mean
from opgen.errors import UsageError
from opgen.importers.outline import Outline

_NUMBERS = {"int": "int", "SymInt": "int", "float": "float", "SymFloat": "float"}
_VALUES = {
    **_NUMBERS,
    **{f"List[{name}]": f"{kind}s" for name, kind in _NUMBERS.items()},
    "number": "number",
    "bool": "bool",
    "SymBool": "bool",
}
_ATTRS: dict[str, dict[str, Any]] = {
    **{name: {"type": kind} for name, kind in _VALUES.items()},
    "str": {"type": "str"},
    "List[str]": {"type": "strs"},
    "List[bool]": {"type": "ints", "min": 0, "max": 1},
    "ScalarType": {"type": "dtype"},
    "Device": {"type": "str"},
    "Layout": {"type": "str", "choices": {"strided": 0}},
    "MemoryFormat": {
        "type": "str",
        "choices": {
            "contiguous_format": 0,
            "preserve_format": 1,
            "channels_last": 2,
            "channels_last_3d": 3,
        },
    },
}
_INPUTS: dict[str, dict[str, Any]] = {
    "Tensor": {},
    "List[Tensor]": {"list": True},
    "List[Optional[Tensor]]": {"list": True, "optional_items": True},
}
# A schema holds a default dtype as its number.
_DTYPES = ("uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64")


def outline(source: str) -> Outline:
    schema = _parse(source) if "(" in source else _registered(source)._schema
    library, _, name = schema.name.rpartition("::")
    full_name = ".".join(filter(None, (library, name, schema.overload_name)))
    op = _overload(f"{library}.{name}.{schema.overload_name or 'default'}")
    found = Outline(name.lstrip("_"), reference={"torch": full_name} if op else {})
    for argument in schema.arguments:
        _add_argument(found, argument)
    # Such an op changes the shape of what it writes to, and any op may resize its `out`.
    reshapes = op is not None and torch.Tag.inplace_view in op.tags
    kept = [a for a in schema.arguments if _is_written(a) and not a.kwarg_only and not reshapes]
    for at, result in enumerate(schema.returns):
        name = result.name or ("output" if len(schema.returns) == 1 else f"output{at}")
        kind = str(result.real_type)
        if kind == "Tensor":
            marks = result.alias_info.before_set if _is_written(result) else set()
            same = (a.name for a in kept if a.alias_info.before_set & marks)
            found.add_output(name, alias=next(same, None))
        elif kind == "List[Tensor]":
            found.add_output(name, list=True)
        elif kind == "Optional[Tensor]":
            found.add_output(name, "Say `when` it is made.")
        elif kind in _VALUES:
            found.add_output(name, type=_VALUES[kind])
        else:
            found.unstated[f"the output {name}"] = kind
    return found


def _parse(text: str) -> Any:
    try:
        schema = torch._C.parse_schema(text)
    except (RuntimeError, ValueError, IndexError, TypeError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(":")
        example = "mylib::scale(Tensor x, int factor=2) -> Tensor"
        raise UsageError(f"torch cannot read this schema ({reason}); write `{example}`") from None
    return schema


def _overload(name: str) -> Any:
    try:
        return functools.reduce(getattr, name.split("."), torch.ops)
    except (AttributeError, RuntimeError):
        return None


def _registered(source: str) -> Any:
    name = source.replace("::", ".").removeprefix("torch.ops.")
    name = name if "." in name else f"aten.{name}"
    # `add.Tensor` has no library, where `aten.add` has no overload.
    name = f"aten.{name}" if _overload(name) is None and _overload(f"aten.{name}") else name
    found = _overload(name)
    if isinstance(found, torch._ops.OpOverload):
        return found
    packet_name = ".".join(name.split(".")[:2])
    packet = _overload(packet_name)
    if not isinstance(packet, torch._ops.OpOverloadPacket):
        known = (op.replace("::", ".") for op in torch._C._dispatch_get_all_op_names())
        help = did_you_mean(name, list(known)) or "for an op of your own, give its schema"
        raise UsageError(f"torch has no op `{name}`; {help}")
    overloads = packet.overloads()
    # The interpreter's overloads for Python's own types have no kernel.
    if name == packet_name and "default" in overloads and _has_kernel(packet.default):
        return packet.default
    real = [each for each in overloads if _has_kernel(getattr(packet, each))] or overloads
    if name == packet_name and len(real) == 1:
        return getattr(packet, real[0])
    raise UsageError(
        f"name an overload of `{packet_name}`, as in `{packet_name}.{real[0]}`: {', '.join(real)}"
    )


def _has_kernel(op: Any) -> bool:
    return bool(torch._C._dispatch_has_kernel(op.name()))


def _is_written(argument: Any) -> bool:
    return argument.alias_info is not None and bool(argument.alias_info.is_write)


def _add_argument(found: Outline, argument: Any) -> None:
    name, default = argument.name, argument.default_value
    inner = re.fullmatch(r"Optional\[(.*)\]", str(argument.real_type))
    kind = inner[1] if inner else str(argument.real_type)
    optional = bool(inner) and default is None
    if kind in _INPUTS:
        optional = bool(inner) or argument.has_default_value()
        found.add_input(name, **_INPUTS[kind], optional=optional, written=_is_written(argument))
    elif kind in _ATTRS:
        keys = dict(_ATTRS[kind])
        if kind == "List[bool]":
            keys["len"], default = argument.N, default and list(map(int, default))
        elif argument.N:
            # Torch repeats one number to this length, and lets any list pass.
            keys["repeat"] = argument.N
        if default is not None and kind == "ScalarType":
            default = _DTYPES[default] if default < len(_DTYPES) else None
            optional = default is None
        elif default is not None and "choices" in keys:
            default = {code: word for word, code in keys["choices"].items()}[default]
        elif kind == "Device":
            found.sample[name], default = ["cpu"], default and str(default)
        found.add_attr(name, **keys, default=default, optional=optional)
    else:
        found.unstated[name] = str(argument.real_type)
