"""How many elements of a mask are set, followed through the nodes that only rearrange it.

`x[mask]`, `y[mask] = v` and `x[~mask]` then have one unknown size among them. A spec cannot say
this, since it speaks of elements only where each of them is known.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.onnx.scope import Frame, Scope
from opgen.runtime.logic import equal
from opgen.runtime.unknown import Unknown

if TYPE_CHECKING:
    from opgen.onnx.provenance import Provenance, Source

# These repeat or regroup the elements of their first input, and keep their order.
_IN_ORDER = ("Identity", "Expand", "Tile", "Reshape", "Flatten", "Squeeze", "Unsqueeze")
_MOST_NODES = 16


def is_copy(source: Source) -> bool:
    """Whether a node gives its first input as it is."""
    node, y = source.node, source.tensor
    if node.op_type not in (*_IN_ORDER, "Cast") or node.domain not in ("", "ai.onnx"):
        return False
    x = source.scope[node.input[0]]
    return (
        x is not None
        and y.dtype is not None
        and x.dtype == y.dtype
        and equal(x.dims, y.dims) is True
    )


def selected(
    provenance: Provenance, node: Any, inputs: list[Any], frame: Frame, unknown: Unknown
) -> Any:
    """The size that NonZero or Compress gives. None for other nodes."""
    if node.op_type not in ("NonZero", "Compress") or any(
        type(x.dims) is not tuple for x in inputs
    ):
        return None
    if len(inputs) > 1 and not _covers(node, inputs, frame):
        return None
    sizes, chain = provenance.sizes, list(_masks(provenance, frame.scope, node.input[-1]))
    named = next((mask for mask in chain if mask.key in sizes), None)
    size = named.base + named.factor * sizes[named.key] if named else provenance.name(unknown)
    for mask in chain:
        if type(mask.factor) is int and mask.factor and mask.key not in sizes:
            sizes[mask.key] = (size - mask.base) // mask.factor
    return size


class _Mask(NamedTuple):
    """If it has `n` elements set, the mask that is made of it has `base + factor * n`."""

    key: tuple[str, int]
    base: Any
    factor: Any


def _masks(provenance: Provenance, scope: Scope, name: str) -> Iterator[_Mask]:
    """A mask, and those that it was made of."""
    base, factor = 0, 1
    for _ in range(_MOST_NODES):
        scope, name, maker = provenance.source(scope, name)
        yield _Mask(("set", provenance.number(scope, name)), base, factor)
        x, y = scope[maker.input[0]] if maker and maker.input else None, scope[name]
        if x is None or y is None or type(x.dims) is not tuple or type(y.dims) is not tuple:
            return
        op = maker.op_type
        if op == "Not":
            base, factor = base + factor * math.prod(y.dims), -factor
        elif op == "Expand":
            for old, new in zip_longest(x.dims[::-1], y.dims[::-1], fillvalue=1):
                if (old == new) is not True and (old == 1) is not True:
                    return
                factor *= 1 if (old == new) is True else new
        elif op == "Cast":
            if "bool" not in (x.dtype, y.dtype) or not _are_plain(x.dtype, y.dtype):
                return
        elif (
            op not in (*_IN_ORDER, "Transpose")
            or (math.prod(x.dims) == math.prod(y.dims)) is not True
        ):
            return
        name = maker.input[0]


def _covers(node: Any, inputs: list[Any], frame: Frame) -> bool:
    """Compress ignores what its condition has beyond the input."""
    (x, condition), axis = inputs, frame.given(node).get("axis")
    size = x.dims[axis[0].i] if axis else math.prod(x.dims)
    return (math.prod(condition.dims) <= size) is True


def _are_plain(*dtypes: str | None) -> bool:
    """Whether these have a 0 and a 1."""
    return all(dtype not in (None, "string", "float8_e8m0fnu") for dtype in dtypes)
