"""An op's attributes as OpenVINO's IR holds them. The C++ layer reads and writes the same text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import openvino as ov

from ..rule import Rule
from .tensors import DTYPES, dtype_of, type_of

if TYPE_CHECKING:
    from opgen.runtime.signature import Attribute

# No XML file can hold this text.
_ABSENT = "\0"


def plain(rule: Rule, attr: Attribute, value: Any) -> Any:
    """A caller's value, in the form that the rule and a kernel take."""
    if attr.kind == "tensor":
        raise rule.cannot_state("OpenVINO", f"its IR holds no tensor as the attribute {attr.name}")
    if isinstance(value, ov.Type):
        return dtype_of(rule, value)
    if attr.kind == "dtype":
        return rule.runtime.dtype_attr(attr.name, value)
    value = value.tolist() if hasattr(value, "tolist") else value
    if attr.codes and type(value) is int:
        return next((word for word, code in attr.codes.items() if code == value), value)
    items = value if isinstance(value, list | tuple) else [value]
    if attr.kind == "strs" and any("," in s or s != s.strip() or not s for s in map(str, items)):
        why = f"its IR joins the items of {attr.name} with commas, so they cannot be {value}"
        raise rule.cannot_state("OpenVINO", why)
    if attr.kind.startswith(("int", "float", "number")) and any(
        isinstance(n, str | None) for n in items
    ):
        raise rule.runtime.ShapeError(f"{rule.name}: {attr.name} must hold numbers, not {value!r}")
    if attr.spreads and attr.length and items is not value:
        return tuple(items) * attr.length
    return tuple(value) if isinstance(value, list) else value


def written(rule: Rule, attr: Attribute, value: Any) -> Any:
    """Text, for what a visitor would refuse or round."""
    if attr.kind == "dtype":
        return type_of(rule, value).get_type_name()
    if attr.kind == "number":
        return repr(value).lower()
    if not attr.is_list:
        return {"bool": bool, "int": int, "float": float}.get(attr.kind, str)(value)
    if not isinstance(value, tuple):
        return f"all {value!r}"
    if value and attr.kind != "floats":
        return [*map(int if attr.kind == "ints" else str, value)]
    return ", ".join(repr(float(item)) for item in value)


def read_text(visitor: Any, name: str) -> str | None:
    """None if the IR has no such attribute."""
    found = {name: _ABSENT}
    visitor.on_attributes(found)
    return None if found[name] == _ABSENT else found[name]


def parsed(rule: Rule, attr: Attribute, text: str) -> Any:
    try:
        if not attr.is_list:
            return _item(attr, attr.kind, text)
        if attr.spreads and text.startswith("all "):
            return _item(attr, attr.kind[:-1], text.removeprefix("all "))
        return tuple(_item(attr, attr.kind[:-1], it.strip()) for it in text.split(",") if text)
    except (ValueError, KeyError):
        why = f"{attr.name} must be of type {attr.kind}, not {text!r}"
        raise rule.runtime.ShapeError(f"{rule.name}: {why}") from None


def _item(attr: Attribute, kind: str, text: str) -> Any:
    is_whole = text.removeprefix("-").isdecimal()
    if kind == "bool" or (kind == "number" and text in ("true", "false")):
        return {"true": True, "1": True, "false": False, "0": False}[text.lower()]
    if kind == "int" or (is_whole and (kind == "number" or attr.codes)):
        return int(text)
    if kind in ("float", "number"):
        return float(text)
    return DTYPES[text] if kind == "dtype" else text
