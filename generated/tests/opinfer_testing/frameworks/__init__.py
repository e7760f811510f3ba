# Copied here by opgen, as support for the generated tests. Do not edit.
"""Calls a framework's own op with a spec's arguments. Each module here has a class `Op`.

They run in the kernel worker, which has neither opgen nor the generated package to import.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from ..runtime import Attribute, Signature


class Misfit(Exception):
    """The spec does not fit the op at all, which is no verdict on a call."""


@dataclass(frozen=True)
class Data:
    """A tensor. If numpy lacks its dtype, the array holds the elements as float32."""

    array: Any
    dtype: str

    @classmethod
    def of(cls, array: Any, dtype: str) -> Data:
        is_held = is_numpys(dtype) or dtype == "string"
        return cls(array.astype(numpy_dtype(dtype) if is_held else np.float32), dtype)

    def as_array(self) -> Any:
        return self.array.astype(numpy_dtype(self.dtype), copy=False)


def is_numpys(dtype: str) -> bool:
    return dtype in np.sctypeDict and np.dtype(dtype).type.__module__ == "numpy"


def numpy_dtype(name: str) -> Any:
    if name == "string" or is_numpys(name):
        return np.dtype(object if name == "string" else name)
    try:
        return np.dtype(getattr(importlib.import_module("ml_dtypes"), name))
    except (ImportError, AttributeError):
        raise NotImplementedError(f"numpy needs ml_dtypes for {name}") from None


def as_data(tensor: Any) -> Data:
    if isinstance(tensor, Data):
        return tensor
    array = np.asarray(tensor)
    if array.dtype.kind in "OSUT":
        return Data(array, "string")
    name = array.dtype.name
    return Data(array if array.dtype.isbuiltin != 2 else array.astype(np.float32), name)


def each(convert: Callable[[Any], Any], kind: Any, value: Any) -> Any:
    """`value` with all that is of `kind` converted, however deep in lists and tuples."""
    if isinstance(value, kind):
        return convert(value)
    if isinstance(value, list | tuple):
        items = [each(convert, kind, item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return value


class FrameworkOp:
    """A reference function finds one in `op_info.op`, and calls it as it is itself called."""

    # The worker sets these for each call. An opset of None is the newest.
    opset: int | None = None
    output_count = 1

    def __init__(self, name: str, signature: Signature) -> None:
        self.name, self.signature = name, signature
        self.attrs = {attr.name: attr for attr in signature.attrs}

    def __call__(self, /, *inputs: Any, **attrs: Any) -> Any:
        return each(Data.as_array, Data, self.run(self.named(inputs, attrs)))

    def run(self, arguments: dict[str, Any]) -> Any:
        raise NotImplementedError

    def named(self, inputs: Sequence[Any], attrs: dict[str, Any]) -> dict[str, Any]:
        """The arguments by the spec's names, with None for an omitted input."""
        names = {attr.keyword: attr.name for attr in self.signature.attrs}
        found = {names.get(keyword, keyword): value for keyword, value in attrs.items()}
        for at, x in enumerate(self.signature.inputs):
            rest = list(inputs[at:])
            found[x.name] = rest if x.variadic else next(iter(rest), None)
        return {name: each(as_data, np.ndarray | np.generic, v) for name, v in found.items()}

    def matched(self, parameters: Sequence[str], arguments: dict[str, Any]) -> dict[str, str]:
        """The op's name for each of the spec's. An input with another name goes by its place."""
        # A function that helps the op may pass keywords of its own.
        order = dict.fromkeys((*self.signature.order, *arguments))
        inputs = {x.name for x in self.signature.inputs}
        spare = iter([name for name in parameters if name not in order])
        names = {}
        for name in order:
            found = name if name in parameters else name in inputs and next(spare, "")
            if found:
                names[name] = found
            elif arguments.get(name) is not None:
                raise Misfit(f"it has no argument {name}; it has {', '.join(parameters) or 'none'}")
        return names

    def default_of(self, name: str) -> Any:
        """For what the op requires and the call leaves out. Otherwise the op's own is tested."""
        attr = self.attrs.get(name)
        if attr is None:
            return None
        default = attr.repeated if attr.spreads and attr.default is None else attr.default
        if default is None and not attr.optional:
            raise NotImplementedError(f"it needs {name}, whose default only the rule can compute")
        return default

    def has_numbers_for_tensors(self, arguments: dict[str, Any]) -> bool:
        tensors = (arguments[x.name] for x in self.signature.inputs if x.kind == "tensor")
        items = (item for x in tensors for item in (x if isinstance(x, list) else [x]))
        return any(isinstance(item, int | float) for item in items)


def as_code(attr: Attribute, value: Any) -> Any:
    return each(lambda word: (attr.codes or {}).get(word, word), str, value)


def as_word(attr: Attribute, value: Any) -> Any:
    words = {code: word for word, code in (attr.codes or {}).items()}
    return each(lambda code: words.get(code, code), int, value) if words else value
