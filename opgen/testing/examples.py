"""Runs one of a spec's literal examples."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import pytest

from .call import by_name
from .dims import read_dim
from .model import Op
from .runtime import ShapeError, Tensor


class Example(NamedTuple):
    """A tensor is a tuple of dims or a dict of its parts, and a variadic one is a list of them."""

    line: int
    inputs: Mapping[str, Any] = {}
    attrs: Mapping[str, Any] = {}
    outputs: Mapping[str, Any] = {}
    exported: Mapping[str, Any] | None = None
    error: str | None = None

    def __str__(self) -> str:
        return f"line{self.line}"


def assert_example(op: Op, example: Example) -> None:
    if problem := _problem(op, example):
        pytest.fail(f"{op.place(example.line)}: {op!r}: {problem}", pytrace=False)


def _problem(op: Op, example: Example) -> str | None:
    keywords = {attr.name: attr.keyword for attr in op.attrs}
    exported = None
    try:
        inputs: list[Tensor | None] = []
        for input in op.inputs:
            stated = example.inputs.get(input.name)
            if input.variadic:
                inputs += map(_tensor, stated or ())
            else:
                inputs.append(None if stated is None else _tensor(stated))
        attrs = {
            keywords.get(name) or name: _tensor(value) if isinstance(value, dict) else value
            for name, value in example.attrs.items()
        }
        outputs = by_name(op.signature.outputs, op.infer(*inputs, **attrs))
        if op.export and (example.exported is not None or example.error is not None):
            exported = op.export(*inputs, **attrs).attrs
    except ShapeError as error:
        if example.error is None:
            return f"this example is refused: {error}"
        return None if example.error in str(error) else f"no `{example.error}` in: {error}"
    if example.error is not None:
        return f"this example should be refused, but gives {outputs}"
    for name, stated in example.outputs.items():
        if not _is_output(stated, outputs.get(name, [] if stated == [] else None)):
            return f"this example states {stated} for `{name}`, but gives {outputs.get(name)}"
    if exported is not None and example.exported is not None:
        pairs = sorted(example.exported.items()), sorted(exported.items())
        if not _same(*pairs):
            return f"this example states the export {example.exported}, but gives {exported}"
    return None


def _tensor(stated: Any, usual_dtype: str | None = None) -> Tensor:
    parts = stated if isinstance(stated, dict) else {"shape": stated}
    dtype = parts.get("dtype", usual_dtype)
    value = None if dtype == "string" else _read(parts.get("value"))
    return Tensor(_read(parts["shape"]), dtype, value)


def _read(items: Any) -> Any:
    return items and tuple(read_dim(item) if isinstance(item, str) else item for item in items)


def _is_output(stated: Any, found: Any) -> bool:
    if isinstance(stated, list):
        return len(stated) == len(found or ()) and all(map(_is_output, stated, found or ()))
    if found is None:
        return False
    # Through a tensor, a formula takes its normal form and a float its dtype's precision.
    expected = _tensor(stated, found.dtype)
    value = expected.value
    if value is not None and found.value is None and all(item is None for item in value):
        value = None
    return (
        _same(expected.shape, found.shape)
        and expected.dtype == found.dtype
        and (value is None or _same(value, found.value))
    )


def _same(stated: Any, found: Any) -> bool:
    if isinstance(stated, tuple | list) and isinstance(found, tuple | list):
        return len(stated) == len(found) and all(map(_same, stated, found))
    if isinstance(stated, str) and hasattr(found, "free_symbols"):
        return stated.replace(" ", "") == str(found).replace(" ", "")
    if isinstance(stated, dict):
        stated = _tensor(stated)
    return bool(stated == found or (stated != stated and found != found))
