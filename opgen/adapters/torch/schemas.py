"""Writes an op's Signature as the text that `torch.library.define` takes."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import torch

from ..rule import Rule, rule_of
from .dtypes import DTYPES, code_of

if TYPE_CHECKING:
    from opgen.runtime.signature import Attribute, Input, Output

_TYPES = {
    "int": "SymInt",
    "ints": "SymInt[]",
    "float": "float",
    "floats": "float[]",
    "number": "Scalar",
    "bool": "bool",
    "str": "str",
    "strs": "str[]",
    "layout": "str",
    "dtype": "ScalarType",
    "tensor": "Tensor",
}


def schema(op: Any) -> str:
    """The op's arguments and results, such as `(Tensor x, SymInt size=2) -> Tensor`.

    Raises:
        ValueError: If a schema cannot state the op.
    """
    rule = rule_of(op)
    signature = rule.signature
    written = [x.name for x in signature.inputs if x.written]
    marks = {name: f"({_letters(at)}!)" for at, name in enumerate(written)}
    stated = {x.name: _input(rule, x, marks.get(x.name, "")) for x in signature.inputs}
    stated |= {attr.name: _attribute(attr) for attr in signature.attrs}
    # No default may come before an argument that has none.
    required = [at for at, name in enumerate(signature.order) if stated[name][1] is None]
    # Torch reserves some of Python's keywords, such as `in`.
    names = {
        it.name: it.name if _parsed(f"(int {it.name}) -> ()") else it.keyword
        for it in signature.parameters
    }
    arguments = [
        f"{stated[name][0]} {names[name]}"
        + f"={stated[name][1]}" * (at > max(required, default=-1))
        for at, name in enumerate(signature.order)
    ]
    if signature.counts_outputs:
        arguments += ["*", "int? output_count=None"]
    returns = [_output(y, marks.get(y.alias or "", "")) for y in signature.outputs]
    results = returns[0] if len(returns) == 1 else f"({', '.join(returns)})"
    text = f"({', '.join(arguments)}) -> {results}"
    if _parsed(text) is None:
        raise rule.cannot_state("A torch schema", f"torch cannot read the names in `{text}`")
    return text


def _parsed(text: str) -> Any:
    try:
        return torch._C.parse_schema(f"f{text}")
    except (RuntimeError, ValueError, IndexError):
        return None


def _letters(at: int) -> str:
    return chr(ord("a") + at % 26) + str(at // 26 or "")


def _input(rule: Rule, x: Input, mark: str) -> tuple[str, str | None]:
    """Its type and its default."""
    allowed = rule.signature.allowed(x.dtypes) if x.dtypes else DTYPES
    if not x.optional and not any(dtype in DTYPES for dtype in allowed):
        raise rule.cannot_state("A torch schema", f"torch has none of the dtypes of {x.name}")
    type_ = _TYPES[x.kind] + mark + "?" * x.optional_items + "[]" * (x.is_list or x.variadic)
    return (f"{type_}?", "None") if x.optional else (type_, None)


def _attribute(attr: Attribute) -> tuple[str, str | None]:
    type_ = "int" if attr.codes else _TYPES[attr.kind]
    default = attr.codes.get(attr.default) if attr.codes else attr.default
    if attr.spreads and attr.length:
        # Only these types take one number for the list.
        type_ = f"{attr.kind[:-1]}[{attr.length}]"
    elif attr.choices:
        type_ = type_.replace("SymInt", "int")
    if attr.repeated is not None and attr.length:
        default = (attr.repeated,) * attr.length
    if attr.required:
        return type_, None
    text = _default(type_, default)
    # The fake then applies the spec's default, and the kernel has to.
    return (f"{type_}?", "None") if text is None else (type_, text)


def _default(type_: str, value: Any) -> str | None:
    """None if there is none, or if a schema would not give it back as it is."""
    if value is None or type_ == "Tensor":
        return None
    if type_ == "ScalarType":
        return None if code_of(value) is None else str(value)
    value = list(value) if isinstance(value, tuple) else value
    text = json.dumps(value) if isinstance(value, str) else repr(value)
    parsed = _parsed(f"({type_} x={text}) -> ()")
    return text if parsed is not None and parsed.arguments[0].default_value == value else None


def _output(y: Output, mark: str) -> str:
    several = y.is_list or y.variadic
    return _TYPES[y.kind] + mark + "[]" * several + "?" * (y.optional or y.conditional)
