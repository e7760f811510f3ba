"""Tensors and attributes as they are written on the command line, with little to quote."""

from __future__ import annotations

import re
from itertools import accumulate, pairwise
from typing import Any

from opgen.errors import UsageError
from opgen.runtime.errors import ShapeError
from opgen.runtime.limits import INT64_MIN
from opgen.runtime.signature import Input
from opgen.runtime.tensor_type import Tensor
from opgen.spec.dims import read_dim

_UNKNOWN = ("?", "_", "None")
_TRUTH = {"true": True, "false": False}


def read_input(declared: Input | None, texts: list[str]) -> Any:
    """From one text, or from one for each tensor of a list."""
    if declared and declared.is_list:
        whole = {"[]": [], "[...]": ..., "none": [None] if not declared.optional else None}
        return (
            whole[texts[0]] if texts[1:] == [] and texts[0] in whole else [*map(read_tensor, texts)]
        )
    text = texts[0].removeprefix("number=")
    number = _TRUTH.get(text.lower(), _number(text))
    if text != texts[0] and number is None:
        raise UsageError(f"in `{texts[0]}`: this is no number")
    is_float = type(number) is float and "." in text
    return number if text != texts[0] or is_float else read_tensor(text)


def read_tensor(text: str) -> Tensor | None:
    """`SHAPE[:DTYPE][=VALUES]`, or None for an omitted input."""
    if text.lower() == "none":
        return None
    described, has_value, listed = text.partition("=")
    dims, _, dtype = described.partition(":")
    try:
        value = [_element(item) for item in _items(listed)] if has_value else None
        if not dims and value is not None:
            return Tensor((len(value),), dtype or None, value)
        return Tensor(_shape(dims), dtype or None, value)
    except ShapeError as error:
        raise UsageError(f"in `{text}`: {error}") from None


def read_attribute(name: str, kind: str, text: str) -> Any:
    """A value that does not fit `kind` is passed on as it is, for the op to refuse."""
    if kind == "tensor":
        return read_tensor(text)
    kind, is_one, _ = kind.partition(" or one")
    try:
        if is_one and _items(text) == [text]:
            return _scalar(kind[:-1], text)
        if kind in ("ints", "floats", "strs"):
            return [_scalar(kind[:-1], item) for item in _items(text)]
        return _scalar(kind, text)
    except ShapeError as error:
        raise UsageError(f"in `{name}={text}`: {error}") from None


def _scalar(kind: str, text: str) -> Any:
    if kind == "enum" and type(code := _number(text)) is int:
        return code
    if kind not in ("int", "float", "number", "bool"):
        return text
    if kind in ("int", "number"):
        # The op narrows a name to the range of its attribute.
        return _element(text, low=INT64_MIN)
    number = _number(text)
    return _TRUTH.get(text.lower(), text) if number is None else number


def _shape(text: str) -> list[Any] | None:
    if text == "...":
        return None
    if text == "scalar":
        return []
    items = text.split("x") if re.fullmatch(r"\d+(x\d+)+", text) else _items(text)
    return [None if item in _UNKNOWN else read_dim(item) for item in items]


def _element(text: str, low: int = 1) -> Any:
    if text in _UNKNOWN:
        return None
    if text.lower() in _TRUTH:
        return _TRUTH[text.lower()]
    number = _number(text)
    return read_dim(text, low) if number is None else number


def _number(text: str) -> int | float | None:
    for read in (int, float):
        try:
            return read(text)
        except ValueError:
            continue
    return None


def _items(text: str) -> list[str]:
    """Splits at the commas outside brackets. One pair of brackets may enclose it all."""
    text = text.strip()
    depths = list(accumulate((c in "([") - (c in ")]") for c in text))
    if len(text) > 1 and depths[-1] == 0 and min(depths[:-1]) > 0:
        text, depths = text[1:-1], [depth - 1 for depth in depths[1:-1]]
    cuts = [-1, *(at for at, c in enumerate(text) if c == "," and not depths[at]), len(text)]
    items = [text[start + 1 : end].strip() for start, end in pairwise(cuts)]
    return items if items[-1] else items[:-1]
