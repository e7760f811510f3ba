"""If, Loop and Scan. They hold graphs, which a spec cannot speak of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.onnx import protos
from opgen.onnx.log import Log
from opgen.onnx.protos import Malformed
from opgen.onnx.scope import Frame
from opgen.runtime import symbolic
from opgen.runtime.arithmetic import maximum, unknown_dim
from opgen.runtime.errors import ShapeError
from opgen.runtime.logic import branch, holds, negate, select
from opgen.runtime.sequences import concat
from opgen.runtime.shapes import axis_index, same, same_all
from opgen.runtime.tensor_type import Tensor, known_count
from opgen.runtime.unknown import UNKNOWN, Unknown

if TYPE_CHECKING:
    from opgen.onnx.walk import Walk

# A loop's turns are followed one by one while they are certain, up to this many turns and nodes.
_MOST_TURNS = 256
_MOST_NODES = 20_000
# Nested loops multiply their passes. After this many, an inner loop gets one that assumes nothing.
_PATIENCE = 1000


class Node(NamedTuple):
    walk: Walk
    place: str
    attrs: dict[str, tuple[Any, Frame | None]]
    frame: Frame

    @property
    def hurried(self) -> bool:
        return self.frame.depth > 0 and (self.walk.passes > _PATIENCE or self.walk.over_budget)

    def attribute(self, name: str, kind: str) -> Any:
        return (
            protos.read_attribute(name, self.attrs[name][0], kind) if name in self.attrs else None
        )

    def graph(self, name: str) -> Any:
        if name not in self.attrs or self.attrs[name][0].type != protos.GRAPH:
            raise Malformed(f"the attribute {name} must be a graph")
        return self.attrs[name][0].g

    def run(self, name: str, inputs: Sequence[Tensor]) -> list[Tensor]:
        graph = self.graph(name)
        home = self.attrs[name][1] or self.frame
        frame = home._replace(
            path=f"{self.place} > {name} > ",
            depth=self.frame.depth + 1,
            repeats=self.frame.repeats or name == "body",
        )
        self.walk.passes += name == "body"
        try:
            return self.walk.run_graph(graph, inputs, frame)
        except ShapeError as error:
            if self.walk.log:
                self.walk.log.of(graph).error = self.walk.anonymous.hidden(str(error))
            raise
        finally:
            self.walk.ledger.origin = self.place

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Puts this node's name to the conditions and errors of the block."""
        self.walk.ledger.origin = self.place
        try:
            yield
        except ShapeError as error:
            raise ShapeError(f"{self.place}: {error}") from None

    def scalar(self, x: Tensor | None, what: str, dtype: str) -> Any:
        if x is None:
            raise Malformed(f"{what} is required")
        if x.dtype not in (None, dtype) or known_count(x.dims) not in (None, 1):
            raise ShapeError(f"{self.place}: {what} must be one {dtype}, not {x}")
        return UNKNOWN if x.elements is None or x.dtype is None else x.elements[0]


Rule = Callable[[Node, list[Any]], Sequence[Tensor]]


def infer_if(node: Node, inputs: list[Any]) -> list[Tensor]:
    walk = node.walk
    test = node.scalar(inputs[0] if inputs else None, "the condition", "bool")
    if len(node.graph("then_branch").output) != len(node.graph("else_branch").output):
        raise Malformed("its branches give different numbers of outputs")
    taken: list[list[Tensor]] = []

    def side(name: str) -> Any:
        with walk.tentative():
            taken.append(node.run(name, ()))
        return UNKNOWN

    if walk.log:
        _log_choice(node, walk.log, test)
    walk.ledger.origin = node.place
    branch(test, lambda: side("then_branch"), lambda: side("else_branch"))
    if len(taken) == 1:
        return taken[0]
    with node.checking():
        return [_either(walk, test, a, b) for a, b in zip(*taken, strict=True)]


def _log_choice(node: Node, log: Log, test: Any) -> None:
    """Checkers and runtimes infer the shapes of a branch even if it is never taken."""
    for name, unused_if in (("then_branch", False), ("else_branch", True)):
        if test is not unused_if:
            log.of(node.graph(name)).may_run = True
        elif not node.hurried:
            with suppress(ShapeError, Malformed), symbolic.guard(UNKNOWN), node.walk.tentative():
                node.run(name, ())


def _either(walk: Walk, test: Any, a: Tensor, b: Tensor) -> Tensor:
    if a.dtype and b.dtype and a.dtype != b.dtype:
        raise ShapeError(f"one branch gives {a.dtype} where the other gives {b.dtype}")
    dims = select(test, a.dims, b.dims)
    if type(dims) is tuple:
        dims = tuple(
            Unknown(min(x, y), max(x, y)) if type(d) is Unknown and type(x) is type(y) is int else d
            for d, x, y in zip(dims, a.dims, b.dims, strict=True)
        )
    elements = None
    if a.elements and b.elements and a.dtype == b.dtype and known_count(dims) is not None:
        elements = _if_any_known(select(test, a.elements, b.elements))
    return walk.make(dims, a.dtype or b.dtype, elements)


def _if_any_known(elements: Any) -> Any:
    known = type(elements) is tuple and any(type(x) is not Unknown for x in elements)
    return elements if known else None


class _Turn(NamedTuple):
    """What one pass through a body gives."""

    goes_on: Any
    state: list[Tensor]
    slices: list[Tensor]


def infer_loop(node: Node, inputs: list[Any]) -> list[Tensor]:
    walk = node.walk
    most, first, *state = inputs + [None] * (2 - len(inputs))
    slice_count = len(node.graph("body").output) - 1 - len(state)
    if slice_count < 0 or any(x is None for x in state):
        raise Malformed("its body must give the condition and each carried value")
    limit = None if most is None else node.scalar(most, "the trip count", "int64")
    goes_on = True if first is None else node.scalar(first, "the condition", "bool")

    def turn(index: Any, state: list[Tensor]) -> _Turn:
        # Runtimes pass these two at the rank that the body declares.
        shapes = [_ones(value) for value in node.graph("body").input[:2]] + [(), ()]
        given = [walk.make(shapes[0], "int64", (index,)), walk.make(shapes[1], "bool", (True,))]
        test, *outputs = node.run("body", given + state)
        goes_on = node.scalar(test, "the body's condition", "bool")
        if first is None and goes_on is not True:
            goes_on = UNKNOWN  # ONNX's text ignores it then, but runtimes obey it
        return _Turn(goes_on, outputs[: len(state)], outputs[len(state) :])

    def enters(done: int) -> Any:
        return goes_on if limit is None else goes_on & (limit > done)

    done = 0
    slices: list[list[Tensor]] = []
    most_turns = min(_MOST_TURNS, _MOST_NODES // (len(node.graph("body").node) + 1))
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
        rest = _Repetition(node, turn, state, done)
        if rest.run(entered):
            if rest.last.goes_on is True and left is not None:
                more = select(goes_on, left, 0)
            else:
                more = UNKNOWN
            if type(more) is Unknown:
                more = walk.anonymous.name(unknown_dim(int(entered is True), left))
            trips, state = done + more, rest.final_state(more)
            slices.append(rest.slices())
    elif not done:
        rest = _Repetition(node, turn, state, 0)
        # No turn runs, so the body's faults and conditions do not count.
        slices += [rest.slices()] if rest.run(UNKNOWN) else []
    with node.checking():
        stacks = [_stacked(walk, [s[k] for s in slices], trips, 0) for k in range(slice_count)]
    if walk.log and (trips > 0) is not True:
        stacks = [_perhaps_empty(node, stack) for stack in stacks]
    return state + stacks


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

    def turn(index: Any, state: list[Tensor]) -> _Turn:
        outputs = node.run("body", state + items)
        return _Turn(True, outputs[:kept], outputs[kept:])

    state = inputs[:kept]
    rest = _Repetition(node, turn, state, 0)
    entered = trips > 0
    slices = []
    if rest.run(UNKNOWN if entered is False else entered):
        state, slices = rest.final_state(trips), [rest.slices()]
    with node.checking():
        stacks = enumerate(out_axes)
        return state + [_stacked(walk, [s[k] for s in slices], trips, axis) for k, axis in stacks]


class _Repetition:
    """Any number of turns at once: the state is widened until it describes every turn."""

    last: _Turn

    def __init__(
        self, node: Node, turn: Callable[[Any, list[Tensor]], _Turn], start: list[Tensor], done: int
    ) -> None:
        self._walk, self._turn, self._start = node.walk, turn, start
        # A name made from here on stands for another number in each turn.
        self._age = len(node.walk.anonymous)
        self._index = node.walk.anonymous.name(Unknown(done))
        self._state, self._hurried = start, node.hurried

    def run(self, entered: Any) -> bool:
        """False if the body must fail, so that the loop cannot be entered."""
        walk = self._walk
        try:
            if self._hurried:
                self._state = [walk.make(UNKNOWN, x.dtype) for x in self._state]
            else:
                self._widen()
            with symbolic.guard(entered), walk.tentative():
                self.last = self._turn(self._index, self._state)
        except ShapeError:
            if not holds(negate(entered)):
                raise
            return False
        return True

    def _widen(self) -> None:
        walk = self._walk
        while self._state:
            with symbolic.guard(UNKNOWN), walk.tentative():
                after = self._turn(self._index, self._state).state
                wider = [self._wider(*pair) for pair in zip(self._state, after, strict=True)]
            if all(a is b for a, b in zip(wider, self._state, strict=True)):
                return
            self._state = wider

    def _wider(self, before: Tensor, after: Tensor) -> Tensor:
        dims, elements = select(UNKNOWN, before.dims, after.dims), None
        if type(dims) is tuple:
            dims = tuple(
                old if self._varies(old) else dim
                for old, dim in zip(before.dims, dims, strict=True)
            )
            if before.elements is not None and after.elements is not None:
                elements = _if_any_known(select(UNKNOWN, before.elements, after.elements))
        return self._walk.make(dims, before.dtype, elements)

    def _varies(self, dim: Any) -> bool:
        return self._walk.anonymous.occur_in(dim, self._age)

    def final_state(self, trips: Any) -> list[Tensor]:
        triples = zip(self._start, self._state, self.last.state, strict=True)
        return [self._final(*triple, trips) for triple in triples]

    def _final(self, start: Tensor, before: Tensor, after: Tensor, trips: Any) -> Tensor:
        dtype = start.dtype or after.dtype
        if type(before.dims) is not tuple:
            return self._walk.make(select(trips > 0, self._outside(after), start.dims), dtype)
        dims = []
        for first, old, new in zip(start.dims, before.dims, self._dims(after, before), strict=True):
            if not self._varies(old):
                dims.append(old)
            elif not self._varies(new):
                dims.append(select(trips > 0, new, first))
            else:
                dims.append(UNKNOWN if self._varies(step := new - old) else first + step * trips)
        return self._walk.make(tuple(dims), dtype, before.elements)

    @staticmethod
    def _dims(after: Tensor, before: Tensor) -> tuple[Any, ...]:
        alike = type(after.dims) is tuple and len(after.dims) == len(before.dims)
        return after.dims if alike else (UNKNOWN,) * len(before.dims)

    def _outside(self, x: Tensor) -> Any:
        """The dims of a tensor of the body, without the names that mean nothing after it."""
        if type(x.dims) is not tuple:
            return UNKNOWN
        return tuple(UNKNOWN if self._varies(dim) else dim for dim in x.dims)

    def slices(self) -> list[Tensor]:
        return [self._walk.make(self._outside(x), x.dtype) for x in self.last.slices]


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


# Each with the first opset that its rule holds for.
OPS: dict[str, tuple[int, Rule]] = {
    "If": (1, infer_if),
    "Loop": (1, infer_loop),
    "Scan": (8, infer_scan),
}
