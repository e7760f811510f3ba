"""Advice for a refused call that gave an input's values where its shape goes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from opgen.runtime.errors import ShapeError, abridged
from opgen.runtime.signature import Signature
from opgen.runtime.tensor_type import Tensor

_MOST_TRIED = 5


def values_hint(
    signature: Signature, call: Callable[[list[Any]], Any], inputs: Sequence[Any]
) -> str:
    """A line for the error, if the call works with its last lists as values that shape it."""
    fixed = signature.fixed_inputs
    lists = [
        at
        for at, (declared, given) in enumerate(zip(fixed, inputs, strict=False))
        if isinstance(given, list | tuple) and given and not declared.is_list
    ]
    for count in range(1, min(len(lists), _MOST_TRIED) + 1):
        with suppress(ShapeError):
            meant = {at: _as_values(inputs[at]) for at in lists[-count:]}
            blank = {at: Tensor(x.shape, x.dtype) for at, x in meant.items()}
            first, second = (
                call([m.get(at, x) for at, x in enumerate(inputs)]) for m in (meant, blank)
            )
            if _shapes(first) != _shapes(second):
                at = lists[-count]
                values = abridged(repr(list(inputs[at])))
                example = f"Tensor(({len(inputs[at])},), {meant[at].dtype!r}, {values})"
                if all(type(x) in (int, float) for x in inputs[at]):
                    example = f"np.array({values}) or {example}"
                advice = f"to give {fixed[at].keyword} these values, pass {example}"
                return f"\n  a list is read as an input's shape; {advice}"
    return ""


def _shapes(outputs: Any) -> list[Any]:
    return [getattr(y, "shape", None) for y in outputs]


def _as_values(items: Sequence[Any]) -> Tensor:
    dtype = "float32" if any(isinstance(item, float) for item in items) else "int64"
    return Tensor((len(items),), dtype, items)
