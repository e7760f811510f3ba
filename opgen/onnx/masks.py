"""How many elements of a mask are set, followed through the nodes that only rearrange it.

`x[mask]`, `y[mask] = v` and `x[~mask]` then have one unknown size among them. A spec cannot say
this, since it speaks of elements only where each of them is known.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from opgen.onnx.scope import Frame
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
    total = math.prod(inputs[-1].dims)
    if len(inputs) > 1 and not _covers(node, inputs, frame):
        return None
    source, is_negated = provenance.source(frame.scope, node.input[-1]), False
    for _ in range(_MOST_NODES):
        maker, y = source.node, source.tensor
        if maker is None or not maker.input or (x := source.scope[maker.input[0]]) is None:
            break
        keeps = maker.op_type in (*_IN_ORDER, "Transpose", "Not") or (
            maker.op_type == "Cast"
            and "bool" in (x.dtype, y.dtype)
            and _are_plain(x.dtype, y.dtype)
        )
        if not keeps or type(x.dims) is not tuple or (math.prod(x.dims) == total) is not True:
            break
        is_negated ^= maker.op_type == "Not"
        source = provenance.source(source.scope, maker.input[0])
    key = "set", provenance.number(source.scope, source.name)
    if key not in provenance.sizes:
        size = provenance.name(unknown)
        provenance.sizes[key] = total - size if is_negated else size
    return total - provenance.sizes[key] if is_negated else provenance.sizes[key]


def _covers(node: Any, inputs: list[Any], frame: Frame) -> bool:
    """Compress ignores what its condition has beyond the input."""
    (x, condition), axis = inputs, frame.given(node).get("axis")
    size = x.dims[axis[0].i] if axis else math.prod(x.dims)
    return (math.prod(condition.dims) <= size) is True


def _are_plain(*dtypes: str | None) -> bool:
    """Whether these have a 0 and a 1."""
    return all(dtype not in (None, "string", "float8_e8m0fnu") for dtype in dtypes)
