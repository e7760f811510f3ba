"""Loop, Scan and SequenceMap, which run a body many times."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from opgen.onnx import protos
from opgen.onnx.inputs import stated_size
from opgen.onnx.node import Node
from opgen.onnx.protos import Malformed
from opgen.onnx.repetition import ENDLESS, Repetition, Turn
from opgen.onnx.sequences import as_sequence, sequence_of
from opgen.onnx.values import Run, TensorSequence, common
from opgen.runtime.arithmetic import maximum, minimum, unknown_dim
from opgen.runtime.limits import MAX_RANK
from opgen.runtime.logic import select
from opgen.runtime.sequences import concat
from opgen.runtime.shapes import axis_index, same, same_all
from opgen.runtime.tensor_type import Tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

if TYPE_CHECKING:
    from opgen.onnx.walk import Walk

# A loop's turns are followed one by one while they are certain, up to this many turns and nodes.
_MOST_TURNS = 256
_MOST_NODES = 20_000


def infer_loop(node: Node, inputs: list[Any]) -> list[Tensor]:
    walk = node.walk
    most, first, *state = inputs + [None] * (2 - len(inputs))
    slice_count = len(node.graph("body").output) - 1 - len(state)
    if slice_count < 0 or any(x is None for x in state):
        raise Malformed("its body must give the condition and each carried value")
    limit = None if most is None else node.scalar(most, "the trip count", "int64")
    goes_on = True if first is None else node.scalar(first, "the condition", "bool")

    def turn(index: Any, state: list[Tensor]) -> Turn:
        # Runtimes pass these two at the rank that the body declares.
        shapes = [_ones(value) for value in node.graph("body").input[:2]] + [(), ()]
        known = None if index is UNKNOWN else (index,)
        given = [walk.make(shapes[0], "int64", known), walk.make(shapes[1], "bool", (True,))]
        test, *outputs = node.run("body", given + state)
        goes_on = node.scalar(test, "the body's condition", "bool")
        if first is None and goes_on is not True:
            goes_on = UNKNOWN  # ONNX's text ignores it then, but runtimes obey it
        return Turn(goes_on, outputs[: len(state)], outputs[len(state) :])

    def enters(done: int) -> Any:
        return goes_on if limit is None else goes_on & (limit > done)

    done = 0
    slices: list[list[Tensor]] = []
    most_turns = _most_turns(node)
    while enters(done) is True and done < most_turns and not (node.hurried or walk.over_budget):
        before = state
        goes_on, state, made = turn(done, state)
        slices.append(made)
        done += 1
        if all(a is b for a, b in zip(before, state, strict=True)):
            break
    trips: Any = done
    if (entered := enters(done)) is not False:
        left = None if limit is None else maximum(limit - done, 0)
        rest = Repetition(node, turn, state, done, left)
        if rest.run(entered):
            if rest.turns is ENDLESS:
                trips = UNKNOWN if left is None else select(goes_on, done + left, done)
            else:
                ends = rest.turns if limit is None else minimum(rest.turns, limit)
                trips = select(entered, ends, done)
            if type(trips) is Unknown:
                most_trips = None if left is None else done + left
                trips = walk.anonymous.name(unknown_dim(done + (entered is True), most_trips))
            state = rest.final_state(trips - done)
            slices.append(rest.slices())
    elif not done:
        slices.append(_unmade_slices(node, turn, state, slice_count))
    with node.checking():
        stacks = [_stacked(walk, [s[k] for s in slices], trips, 0) for k in range(slice_count)]
    if walk.log and (trips > 0) is not True:
        stacks = [_perhaps_empty(node, stack) for stack in stacks]
    if walk.log:
        state = [_like_start(walk, *pair) for pair in zip(inputs[2:], state, strict=True)]
    return state + stacks


def _like_start(walk: Walk, start: Tensor, last: Tensor) -> Tensor:
    """ONNX takes the items of a carried sequence to keep their shape, and checks a file so."""
    if type(start) is not TensorSequence or type(last) is not TensorSequence or not start.runs:
        return last
    item = common(start.item, last.item)
    runs = [Run(last.count, walk.make_item(item.dims, item.dtype))]
    return walk.keep(TensorSequence(runs, last.item_dtype))


def _most_turns(node: Node) -> int:
    return min(_MOST_TURNS, _MOST_NODES // (len(node.graph("body").node) + 1))


def _unmade_slices(
    node: Node, turn: Callable[[Any, list[Tensor]], Turn], state: list[Tensor], count: int
) -> list[Tensor]:
    """What a loop that never runs would stack. The body's faults and conditions do not count."""
    walk = node.walk
    rest = Repetition(node, turn, state, 0)
    if rest.run(UNKNOWN):
        return rest.slices()
    # A body that takes row `i` of a tensor without rows fails at every index.
    valueless = [walk.make(x.dims, x.dtype) if x.elements else x for x in state]
    rest = Repetition(node, lambda _, given: turn(UNKNOWN, given), valueless, 0)
    if rest.run(UNKNOWN):
        return rest.slices()
    outputs = node.graph("body").output
    return [_as_declared(walk, y.type.tensor_type) for y in outputs[len(outputs) - count :]]


def _as_declared(walk: Walk, kind: Any) -> Tensor:
    """Runtimes take the shape of an empty stack from the body's declaration."""
    dims = tuple(UNKNOWN if (n := stated_size(dim)) is None else n for dim in kind.shape.dim)
    return walk.make(
        dims if 0 < len(dims) < MAX_RANK else UNKNOWN, protos.DTYPES.get(kind.elem_type)
    )


def _perhaps_empty(node: Node, stack: Tensor) -> Tensor:
    """After no turn, onnxruntime gives the dims that the body declares as numbers, and else 0."""
    # An inner body is declared once for all the passes through it, so it may declare less.
    if node.frame.depth or type(stack.dims) is not tuple:
        return node.walk.make(UNKNOWN, stack.dtype)
    trips, *dims = stack.dims
    return node.walk.make((trips, *(d if type(d) is int else UNKNOWN for d in dims)), stack.dtype)


def _ones(value: Any) -> tuple[int, ...]:
    return (1,) * len(value.type.tensor_type.shape.dim)


def infer_scan(node: Node, inputs: list[Any]) -> list[Tensor]:
    if node.frame.opsets[""] >= 9:
        return _scan(node, inputs)
    # At opset 8 the lengths of the sequences come first, and every tensor is batched.
    walk, batch, items = node.walk, UNKNOWN, []
    with node.checking():
        for x in inputs[1:]:
            if x is not None and type(x.dims) is tuple:
                batch = same(batch, x.dims[axis_index(0, len(x.dims))])
            items.append(None if x is None else walk.make(x.dims[1:], x.dtype))
    return [walk.make(concat((batch,), y.dims), y.dtype) for y in _scan(node, items)]


def _scan(node: Node, inputs: list[Any]) -> list[Tensor]:
    walk = node.walk
    count = node.attribute("num_scan_inputs", "int") or 0
    kept = len(inputs) - count
    slice_count = len(node.graph("body").output) - kept
    in_axes = node.attribute("scan_input_axes", "ints") or (0,) * min(count, len(inputs))
    out_axes = node.attribute("scan_output_axes", "ints") or (0,) * slice_count
    if count < 1 or min(kept, slice_count) < 0 or any(x is None for x in inputs):
        raise Malformed("num_scan_inputs does not fit its inputs and its body")
    if (len(in_axes), len(out_axes)) != (count, slice_count):
        raise Malformed("it needs one axis for each scanned input and output")
    lengths, items = [], []
    with node.checking():
        for x, axis in zip(inputs[kept:], in_axes, strict=True):
            dims = x.dims
            if type(dims) is tuple:
                at = axis_index(axis, len(dims))
                lengths.append(dims[at])
                dims = dims[:at] + dims[at + 1 :]
            items.append(walk.make(dims, x.dtype))
        trips = same_all(lengths) if lengths else walk.anonymous.name()

    def turn(index: Any, state: list[Tensor]) -> Turn:
        outputs = node.run("body", state + items)
        return Turn(True, outputs[:kept], outputs[kept:])

    state = inputs[:kept]
    rest = Repetition(node, turn, state, 0)
    entered = trips > 0
    slices = []
    if rest.run(UNKNOWN if entered is False else entered):
        state, slices = rest.final_state(trips), [rest.slices()]
    with node.checking():
        stacks = enumerate(out_axes)
        return state + [_stacked(walk, [s[k] for s in slices], trips, axis) for k, axis in stacks]


def infer_sequence_map(node: Node, inputs: list[Any]) -> list[Tensor]:
    walk, count = node.walk, len(node.graph("body").output)
    if not inputs or any(x is None for x in inputs):
        raise Malformed("it needs a sequence, and no input may be left out")
    inputs = [as_sequence(node, inputs[0]), *inputs[1:]]
    mapped = {at: x for at, x in enumerate(inputs) if type(x) is TensorSequence}
    with node.checking():
        trips = same_all([x.count for x in mapped.values()])
    listed = {at: items for at, x in mapped.items() if (items := x.items) is not None}
    if len(listed) == len(mapped) and 0 < trips <= _most_turns(node) and not node.hurried:
        turns = [
            node.run(
                "body",
                [
                    _an_item(walk, listed[at][i]) if at in listed else x
                    for at, x in enumerate(inputs)
                ],
            )
            for i in range(trips)
        ]
        return [sequence_of(walk, [made[k] for made in turns]) for k in range(count)]

    def turn(index: Any, state: list[Tensor]) -> Turn:
        given = [_an_item(walk, x.item) if at in mapped else x for at, x in enumerate(inputs)]
        return Turn(True, [], node.run("body", given))

    rest, entered = Repetition(node, turn, [], 0), trips > 0
    made = rest.items() if rest.run(UNKNOWN if entered is False else entered) else []
    return [walk.keep(TensorSequence([Run(trips, y)], None)) for y in made or [walk.opaque] * count]


def _an_item(walk: Walk, item: Tensor) -> Tensor:
    return walk.make(item.dims, item.dtype, item.elements, item.value_range)


def _stacked(walk: Walk, slices: list[Tensor], trips: Any, axis: int) -> Tensor:
    """`slices` describe what the turns give, which must all have one shape."""
    dtype = next((x.dtype for x in slices if x.dtype), None)
    dims = slices[0].dims if slices else UNKNOWN
    # The last may describe turns that never run.
    for x in slices[1:-1]:
        dims = same(dims, x.dims)
    if len(slices) > 1 and (trips >= len(slices)) is True:
        dims = same(dims, slices[-1].dims)
    if type(dims) is tuple:
        at = axis_index(axis, len(dims) + 1)
        dims = (*dims[:at], trips, *dims[at:])
    return walk.make(dims, dtype)
