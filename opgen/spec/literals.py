"""Reads literal values as the type that their place in the spec calls for, by YAML 1.2's rules."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any

from opgen.diagnostics import did_you_mean, mistake
from opgen.runtime.dtypes import BITS
from opgen.spec.limits import MAX_NUMBER_LENGTH
from opgen.spec.nodes import Entries, Items, Node, Scalar, described, expected, is_null, quoted
from opgen.spec.scalars import sliced
from opgen.spec.validation import Model

_INTEGER = re.compile(r"[-+]?(?:[0-9]+(?:_[0-9]+)*|(0x[0-9a-fA-F]+|0o[0-7]+))")
_FLOAT = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.?(?:inf|nan)", re.IGNORECASE)
_TRUTH = {"true": True, "false": False}
_OLD_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_UNKNOWN = ("None", "?")


class ExampleTensor(Model):
    # None is an unknown rank; a dim is a number, None or a name (an output's may be a formula).
    shape: tuple[int | str | None, ...] | None
    dtype: str | None = None
    value: tuple[Any, ...] | None = None

    def parts(self) -> dict[str, Any]:
        """The shape, and what else is stated."""
        rest = {"dtype": self.dtype, "value": self.value}
        return {"shape": self.shape} | {key: it for key, it in rest.items() if it is not None}


def _number(node: Node) -> int | float | None:
    if not isinstance(node, Scalar):
        return None
    text = node.text
    if len(text) > MAX_NUMBER_LENGTH and (_INTEGER.fullmatch(text) or text[-1].isdigit()):
        raise mistake(node.span, f"this is longer than the limit of {MAX_NUMBER_LENGTH} digits")
    if len(text) > MAX_NUMBER_LENGTH:
        return None
    if found := _INTEGER.fullmatch(text):
        return int(text, 0 if found[1] else 10)
    if _FLOAT.fullmatch(text):
        return float(text)
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    return None


def integer(node: Node) -> int:
    value = _number(node)
    if not isinstance(value, int):
        raise expected("an integer", node)
    if not -(2**63) <= value < 2**63:
        raise mistake(node.span, f"{described(node)} is beyond the limit of int64")
    return value


def real(node: Node) -> float:
    value = _number(node)
    if value is None:
        raise expected("a number", node)
    try:
        return float(value)
    except OverflowError:
        raise mistake(node.span, f"{described(node)} is beyond the limit of a float") from None


def number(node: Node) -> bool | int | float:
    """Of the kind that its spelling tells."""
    if isinstance(node, Scalar) and node.text.lower() in _TRUTH:
        return truth(node)
    return integer(node) if isinstance(_number(node), int) else real(node)


def is_number(node: Node) -> bool:
    return isinstance(node, Scalar) and (_number(node) is not None or node.text.lower() in _TRUTH)


def names_something(node: Node) -> bool:
    """Whether it holds a word that only a formula could give a meaning."""
    if isinstance(node, Items):
        return any(map(names_something, node.items))
    if not isinstance(node, Scalar) or is_number(node):
        return False
    words = re.findall(r"(?<![\w.])[A-Za-z_]\w*", node.text)
    return any(word.lower() not in (*_TRUTH, *_OLD_TRUTH, "none", "null") for word in words)


def truth(node: Node) -> bool:
    word = node.text.lower() if isinstance(node, Scalar) else ""
    if word in _TRUTH or word in ("0", "1"):
        return word in ("true", "1")
    help = f"write `{_OLD_TRUTH[word]}`" if word in _OLD_TRUTH else None
    raise expected("`true` or `false`", node, help)


def string(node: Node) -> str:
    if not isinstance(node, Scalar):
        raise expected("text", node, "put it in quotes")
    return str(node.text)


def dtype(node: Node) -> str:
    name = string(node)
    if name not in BITS:
        raise mistake(node.span, f"{quoted(name)} is not a dtype", did_you_mean(name, BITS))
    return name


def untyped(node: Node) -> Any:
    """A value whose type only its spelling tells."""
    if is_null(node):
        return None
    if isinstance(node, Entries):
        return tensor(node)
    if (items := as_items(node)) is not None:
        return tuple(map(untyped, items))
    assert isinstance(node, Scalar)
    if not node.plain:
        return str(node.text)
    if node.text in _UNKNOWN:
        return None
    if node.text.lower() in _TRUTH:
        return _TRUTH[node.text.lower()]
    value = _number(node)
    return str(node.text) if value is None else value


def as_items(node: Node) -> list[Node] | None:
    """The items of a list, which may be written in parentheses like a formula's."""
    if isinstance(node, Items):
        return node.items
    if not (isinstance(node, Scalar) and node.plain and node.text[:1] + node.text[-1:] == "()"):
        return None
    text, depth, cuts = node.text, 0, [0]
    for at, character in enumerate(text[:-1]):
        depth += (character in "([") - (character in ")]")
        if not 0 < depth < 8:  # `(a + 1)//(b + 1)` is one formula
            return None
        if character == "," and depth == 1:
            cuts.append(at)
    ends = [*cuts[1:], len(text) - 1]
    pieces = [sliced(text, start + 1, end) for start, end in zip(cuts, ends, strict=True)]
    return [
        Scalar(sliced(piece, 1, len(piece) - 1), plain=False)
        if len(piece) > 1 and piece[0] == piece[-1] and piece[0] in "'\""
        else Scalar(piece, plain=True)
        for piece in (pieces if pieces[-1] else pieces[:-1])
    ]


def tensor(node: Node) -> ExampleTensor:
    """A list of dims, or `{shape, dtype, value}`."""
    if not isinstance(node, Entries):
        if as_items(node) is None:
            help = "an unknown rank is `{shape: null}`" if is_null(node) else None
            raise expected("a list of dims, or `{shape, dtype, value}`", node, help)
        return ExampleTensor(shape=_shape(node))
    parts: dict[str, Node] = {}
    for key, part in node.entries.items():
        if key not in ExampleTensor.model_fields:
            help = did_you_mean(key, ExampleTensor.model_fields)
            help = help or "a tensor has a `shape`, a `dtype` and a `value`"
            raise mistake(key.span, f"a tensor has no key {quoted(key)}", help)
        if key == "shape" or not is_null(part):
            parts[key] = part
    name = dtype(parts["dtype"]) if "dtype" in parts else None
    if "value" not in parts:
        if "shape" not in parts:
            raise mistake(node.span, "a tensor needs a `shape`", "an unknown rank is `shape: null`")
        return ExampleTensor(shape=_shape(parts["shape"]), dtype=name)
    nesting, elements = _flat(parts["value"], nested=True)
    shape = _shape(parts["shape"]) if "shape" in parts else nesting
    if shape is not None and all(isinstance(dim, int) for dim in shape):
        count = math.prod(min(int(dim or 0), len(elements) + 1) for dim in shape[:1000])
        if count != len(elements):
            message = f"{len(elements)} elements do not fill the shape {quoted(str(list(shape)))}"
            raise mistake(parts["value"].span, message)
    value = tuple(map(string if name == "string" else untyped, elements))
    return ExampleTensor(shape=shape, dtype=name, value=value)


def _flat(node: Node, nested: bool) -> tuple[tuple[int, ...], list[Node]]:
    if isinstance(node, Entries):
        raise expected("a tensor's elements", node)
    items = as_items(node) if nested else None
    if items is None:
        return (), [node]
    rows = [_flat(item, isinstance(item, Items)) for item in items]
    if len({shape for shape, _ in rows}) > 1:
        raise mistake(node.span, "the rows of this value differ in length")
    return (len(rows), *(rows[0][0] if rows else ())), [e for _, row in rows for e in row]


def _shape(node: Node) -> tuple[int | str | None, ...] | None:
    if is_null(node) or (isinstance(node, Scalar) and node.text == "None"):
        return None
    items = as_items(node)
    if items is None:
        raise expected("a list of dims", node)
    return tuple(map(_dim, items))


def _dim(node: Node) -> int | str | None:
    if not isinstance(node, Scalar):
        raise expected("a dim", node)
    if is_null(node) or node.text in (*_UNKNOWN, "-1"):
        return None
    if _number(node) is None or _NOT_FINITE.fullmatch(node.text):
        return str(node.text)
    return integer(node)


# How each type of attribute reads one element.
ELEMENTS: dict[str, Callable[[Node], Any]] = {
    "int": integer,
    "float": real,
    "number": number,
    "bool": truth,
    "str": string,
    "ints": integer,
    "floats": real,
    "strs": string,
    "dtype": dtype,
    "layout": string,
    "tensor": tensor,
}


def attribute(kind: str, node: Node, names: bool = False) -> Any:
    """A value of an attribute's type, or one element of it. `names` lets an integer be a name."""

    def element(item: Node) -> Any:
        name = untyped(item) if names and kind in ("int", "ints", "number") else None
        if isinstance(name, str) and name.isidentifier():
            return name
        return ELEMENTS[kind](item)

    if kind in ("ints", "floats", "strs") and (items := as_items(node)) is not None:
        return tuple(map(element, items))
    return element(node)
