"""The ops on sequences and optionals, as far as a spec's list cannot say them.

A list has a known length, or nothing is known of it. A sequence here may have a formula for its
length, and still tell what its items are. A rule that returns None leaves the node to the spec.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

from opgen.onnx import protos
from opgen.onnx.declared import read_type
from opgen.onnx.forks import Join
from opgen.onnx.node import Node
from opgen.onnx.protos import Malformed
from opgen.onnx.values import Map, NonTensor, OptionalValue, Run, TensorSequence, common, is_whole
from opgen.runtime.arithmetic import ceil_div, minimum
from opgen.runtime.errors import ShapeError
from opgen.runtime.logic import holds, select
from opgen.runtime.shapes import axis_index, same
from opgen.runtime.tensor_type import Tensor, known_count, tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

if TYPE_CHECKING:
    from opgen.onnx.walk import Walk

Rule = Callable[[Node, list[Any]], Sequence[Tensor] | None]

# An item that may be any of more runs than this has the dims that they share.
_MOST_CHOICES = 4
# More parts than this are kept as a run, not one by one.
_MOST_PARTS = 64


def sequence_of(walk: Walk, items: Iterable[Tensor]) -> Tensor:
    return walk.keep(TensorSequence([Run(1, item) for item in items], None))


def as_sequence(node: Node, x: Tensor) -> TensorSequence:
    if type(x) is TensorSequence:
        return x
    if x.dtype or isinstance(x, NonTensor):
        raise ShapeError(f"{node.place}: it takes a sequence, not {x}")
    return TensorSequence([Run(node.walk.anonymous.name(), node.walk.opaque)], None)


def _taken(inputs: list[Any], least: int, most: int) -> list[Any]:
    if not least <= len(inputs) <= most or any(x is None for x in inputs[:least]):
        raise Malformed(
            f"it takes {least} to {most} inputs"
            if least < most
            else f"it takes {most} input{'s' * (most != 1)}"
        )
    return inputs + [None] * (most - len(inputs))


def _position(node: Node, given: Tensor, count: Any, last: Any) -> Any:
    """Counted from the front."""
    at = node.scalar(given, "the position", "int64", "int32")
    if not holds((last >= 0) & (at >= -count) & (at <= last)):
        raise ShapeError(f"{node.place}: the position {at} is out of range for {count} items")
    return select(at < 0, at + count, at)


def _cut(sequence: TensorSequence, at: Any) -> tuple[list[Run], list[Run]] | None:
    """The runs before a position and from it on. None if it is not clear which run it is in."""
    runs, start = list(sequence.runs), 0
    if (at == sequence.count) is True:
        return runs, []
    for k, (size, item) in enumerate(runs):
        if (at == start) is True:
            return runs[:k], runs[k:]
        if ((at >= start) & (at < start + size)) is True:
            return [*runs[:k], Run(at - start, item)], [
                Run(start + size - at, item),
                *runs[k + 1 :],
            ]
        start += size
    return None


def _mixed(walk: Walk, count: Any, items: Sequence[Tensor]) -> list[Run]:
    item = reduce(common, items)
    return [Run(count, item if type(item) is Map else walk.make_item(item.dims, item.dtype))]


def _joined(runs: Sequence[Run]) -> list[Run]:
    """With one run for equal neighbours, unless their elements are known."""
    joined = [runs[0]]
    for size, item in runs[1:]:
        if item is joined[-1].item and not item.elements:
            size += joined.pop().size
        joined.append(Run(size, item))
    return joined


def empty(node: Node, inputs: list[Any]) -> list[Tensor]:
    _taken(inputs, 0, 0)
    return [node.walk.keep(TensorSequence([], node.attribute("dtype", "dtype") or "float32"))]


def length(node: Node, inputs: list[Any]) -> list[Tensor]:
    return [node.walk.make((), "int64", (as_sequence(node, *_taken(inputs, 1, 1)).count,))]


def insert(node: Node, inputs: list[Any]) -> list[Tensor]:
    given, item, position = _taken(inputs, 2, 3)
    sequence = as_sequence(node, given)
    count, dtype = sequence.count, sequence.item_dtype
    if dtype and item.dtype and dtype != item.dtype:
        raise ShapeError(f"{node.place}: a sequence of {dtype} cannot take {item.dtype}")
    parts = _cut(sequence, count if position is None else _position(node, position, count, count))
    if parts is None:
        runs = _mixed(node.walk, count + 1, [item, *(x for _, x in sequence.runs)])
    else:
        runs = [*parts[0], Run(1, item), *parts[1]]
        # An unrolled loop adds item after item. A loop's body needs its own kept apart.
        if len(runs) > _MOST_PARTS and not node.frame.depth:
            runs = _joined(runs)
    return [node.walk.keep(TensorSequence(runs, dtype))]


def erase(node: Node, inputs: list[Any]) -> list[Tensor]:
    given, position = _taken(inputs, 1, 2)
    sequence, walk = as_sequence(node, given), node.walk
    count = sequence.count
    at = _position(node, position or walk.make((), "int64", (-1,)), count, count - 1)
    before, after = _cut(sequence, at), _cut(sequence, at + 1)
    if before and after:
        runs = [*before[0], *after[1]]
    else:
        runs = _mixed(walk, count - 1, [x for _, x in sequence.runs])
    return [walk.keep(TensorSequence(runs, sequence.item_dtype))]


def item_at(node: Node, inputs: list[Any]) -> list[Tensor]:
    given, position = _taken(inputs, 2, 2)
    sequence, walk = as_sequence(node, given), node.walk
    at = _position(node, position, sequence.count, sequence.count - 1)
    # Each run that the position may be in, with the test that it is in no later one.
    choices, start = [], 0
    for size, item in sequence.runs:
        is_before = at < start + size
        if ((at >= start) & is_before) is not False:
            choices.append((is_before, item))
        if is_before is True:
            break
        start += size
    if not choices:
        raise ShapeError(f"{node.place}: the sequence has no item {at}")
    found = reduce(common, (item for _, item in choices))
    if len(choices) > 1 and type(at) is not Unknown:
        if sequence.cut:
            axis, dim, part = sequence.cut
            dims = (*found.dims[:axis], minimum(part, dim - at * part), *found.dims[axis + 1 :])
            return [walk.make(dims, found.dtype)]
        if len(choices) <= _MOST_CHOICES and all(is_whole(item) for _, item in choices):
            found = choices[-1][1]
            for test, item in reversed(choices[:-1]):
                found = Join(walk, test)(item, found)
            return [found]
    if type(found) is Map or (is_whole(found) and all(item is found for _, item in choices)):
        return [found]
    return walk.outputs(node.proto, inputs, node.frame, [found])


def _fill_of(x: Tensor) -> Any:
    """The one number that a tensor of unknown length holds throughout."""
    known = x.value_range
    return known.least if known and (known.least == known.greatest) is True else UNKNOWN


def split(node: Node, inputs: list[Any]) -> list[Tensor] | None:
    x, sizes = _taken(inputs, 1, 2)
    walk = node.walk
    is_listed = sizes is not None and type(sizes.dims) is tuple and bool(sizes.dims)
    if type(x.dims) is not tuple:
        count = sizes.dims[0] if is_listed else walk.anonymous.name()
        return [walk.keep(TensorSequence([Run(count, walk.make(UNKNOWN, x.dtype))], None))]
    with node.checking():
        axis = axis_index(node.attribute("axis", "int") or 0, len(x.dims))
    dim, cut = x.dims[axis], None

    def run(count: Any, *size: Any) -> Run:
        dims = (*x.dims[:axis], *size, *x.dims[axis + 1 :])
        item, fill = walk.make_item(dims, x.dtype), _fill_of(x)
        if fill is not UNKNOWN and (numel := known_count(dims)) and numel <= _MOST_PARTS:
            item = walk.make(dims, x.dtype, (fill,) * numel)
        return Run(walk.anonymous.name(count), item)

    part = 1 if sizes is None else UNKNOWN
    if sizes is not None and type(sizes.dims) is tuple and not sizes.dims:
        part = node.scalar(sizes, "split", "int64", "int32")
    drops = not is_listed and node.attribute("keepdims", "bool") is False and part == 1
    if drops is True:
        runs = [run(dim)]
    elif drops is not False:
        runs = [Run(walk.anonymous.name(), walk.make(UNKNOWN, x.dtype))]
    elif is_listed:
        if len(sizes.dims) > 1 or type(sizes.dims[0]) is int:
            return None
        runs = [run(sizes.dims[0], _fill_of(sizes))]
    elif type(part) is Unknown:
        runs = [run(Unknown(0, dim) if type(sizes.dims) is tuple else UNKNOWN, UNKNOWN)]
    elif not holds(part >= 1):
        return None
    elif (dim % part == 0) is True:
        runs = [run(dim // part, part)]
    else:
        count, cut = ceil_div(dim, part), (axis, dim, part)
        last = minimum(dim, 1)
        runs = [run(count - last, part), run(last, dim - (count - 1) * part)]
    sequence = TensorSequence(runs, x.dtype, cut)
    if x.elements and type(sequence.count) is int and 0 < sequence.count <= _MOST_PARTS:
        return None
    return [walk.keep(sequence)]


def concatenate(node: Node, inputs: list[Any]) -> list[Tensor] | None:
    sequence = as_sequence(node, *_taken(inputs, 1, 1))
    axis, count = node.attribute("axis", "int"), sequence.count
    if axis is None or (
        type(count) is int and count == len(sequence.runs) and sequence.items is not None
    ):
        return None
    is_new = bool(node.attribute("new_axis", "bool"))
    if not holds(count >= 1):
        raise ShapeError(f"{node.place}: the sequence is empty")
    # A run that may be empty need not fit the others.
    sure = [x.dims for n, x in sequence.runs if (n >= 1) is True and type(x.dims) is tuple]
    shapes = sure or [sequence.item.dims]
    dims: Any = UNKNOWN
    if type(shapes[0]) is tuple:
        rank = len(shapes[0])
        with node.checking():
            at = axis_index(axis, rank + is_new)
            if any(len(shape) != rank for shape in shapes):
                raise ShapeError("the items differ in rank")
            others = reduce(same, (s if is_new else s[:at] + s[at + 1 :] for s in shapes))
            lengths = (
                n * (x.dims[at] if type(x.dims) is tuple and len(x.dims) == rank else UNKNOWN)
                for n, x in sequence.runs
            )
            total = (
                count
                if is_new
                else sequence.cut[1]
                if sequence.cut and sequence.cut[0] == at
                else sum(lengths)
            )
            dims = tensor("the result", (*others[:at], total, *others[at:]), None).dims
    joined = tensor("", UNKNOWN, sequence.item_dtype)
    joined.dims = dims
    return node.walk.outputs(node.proto, inputs, node.frame, [joined])


def identity(node: Node, inputs: list[Any]) -> list[Tensor] | None:
    return inputs if len(inputs) == 1 and isinstance(inputs[0], NonTensor) else None


def optional(node: Node, inputs: list[Any]) -> list[Tensor]:
    (x,) = _taken(inputs, 0, 1)
    if x is not None:
        return [node.walk.keep(OptionalValue(x, True))]
    if "type" not in node.attrs or node.attrs["type"][0].type != protos.TYPE_PROTO:
        raise Malformed("it needs an input or a type")
    content = read_type(node.walk, node.attrs["type"][0].tp, lambda _: UNKNOWN, is_item=True)
    return [node.walk.keep(OptionalValue(content, False))]


def has_element(node: Node, inputs: list[Any]) -> list[Tensor]:
    (x,) = _taken(inputs, 0, 1)
    present: bool | None = x is not None
    if type(x) is OptionalValue:
        present = x.present
    elif x is not None and not x.dtype and type(x) is not TensorSequence:
        present = None
    return [node.walk.make((), "bool", None if present is None else (present,))]


def get_element(node: Node, inputs: list[Any]) -> list[Tensor]:
    # A function's input that was left out is read in a branch that is not taken.
    (x,) = _taken(inputs, 0, 1)
    if x is None or (type(x) is OptionalValue and x.present is False):
        raise ShapeError(f"{node.place}: the optional is empty")
    held = x.content if type(x) is OptionalValue else x
    if isinstance(held, NonTensor) or is_whole(held):
        return [held]
    return node.walk.outputs(node.proto, inputs, node.frame, [held])


def zip_map(node: Node, inputs: list[Any]) -> list[Tensor]:
    (x,) = _taken(inputs, 1, 1)
    walk = node.walk
    rows = UNKNOWN if type(x.dims) is not tuple else x.dims[0] if len(x.dims) > 1 else 1
    return [
        walk.keep(TensorSequence([Run(walk.anonymous.name(rows), walk.keep(Map("float32")))], None))
    ]


# Each with the first opset that has it.
OPS: dict[str, tuple[int, Rule]] = {
    "SequenceEmpty": (11, empty),
    "SequenceLength": (11, length),
    "SequenceInsert": (11, insert),
    "SequenceErase": (11, erase),
    "SequenceAt": (11, item_at),
    "SplitToSequence": (11, split),
    "ConcatFromSequence": (11, concatenate),
    "Identity": (14, identity),
    "Optional": (15, optional),
    "OptionalHasElement": (15, has_element),
    "OptionalGetElement": (15, get_element),
    "ai.onnx.ml.ZipMap": (1, zip_map),
}
