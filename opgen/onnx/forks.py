"""Joins what two branches give. Tensors that differ in rank are kept apart, as a `Fork`.

Each later node that reads one is inferred for both sides, until one of them refuses a side.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import TYPE_CHECKING, Any

from opgen.onnx.scope import Frame, Place
from opgen.onnx.values import (
    NonTensor,
    OptionalValue,
    Run,
    TensorSequence,
    common,
    if_any_known,
    is_whole,
)
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.logic import branch, negate, select
from opgen.runtime.tensor_type import Tensor, known_count
from opgen.runtime.unknown import UNKNOWN, Unknown

if TYPE_CHECKING:
    from opgen.onnx.walk import Step, Walk

# Each test that is split on doubles the work.
_MOST_TESTS = 3
_MOST_RUNS = 8


class Fork(Tensor):
    """One of two tensors. As a Tensor, it is what is true of both."""

    __slots__ = ("depth", "is_of_data", "sides", "test")

    def __init__(
        self, test: symbolic.Cond, is_of_data: bool, sides: tuple[Tensor, Tensor], both: Tensor
    ) -> None:
        super().__init__(None, both.dtype)
        self.test, self.is_of_data, self.sides, self.dims = test, is_of_data, sides, both.dims
        self.depth: int = 1 + max(map(_depth, sides))

    def key(self) -> tuple[Any, ...]:
        return self.test, *map(id, self.sides)


def _depth(x: Tensor) -> int:
    return x.depth if type(x) is Fork else 0


def choose(
    walk: Walk,
    place: str,
    test: Any,
    run: Callable[[bool], Sequence[Tensor]],
    flag: Callable[[], Any] | None,
) -> list[Tensor]:
    """What `run` gives for the side that the test picks.

    There is a `flag` if the test depends on data. It gives a condition that stands for the test.
    """
    taken: list[Sequence[Tensor]] = []

    def side(holds: bool) -> Any:
        with walk.tentative():
            taken.append(run(holds))
        return UNKNOWN

    walk.ledger.origin = place
    branch(test, lambda: side(True), lambda: side(False))
    if len(taken) == 1:
        return list(taken[0])
    try:
        join = Join(walk, test, flag)
        return [join(a, b) for a, b in zip(*taken, strict=True)]
    except ShapeError as error:
        raise ShapeError(f"{place}: {error}") from None


class Join:
    """Gives `a if test else b`."""

    def __init__(self, walk: Walk, test: Any, flag: Callable[[], Any] | None = None) -> None:
        self._walk, self._test = walk, UNKNOWN if flag else test
        self._flag = flag or (lambda: test)
        # Dims that are alike on both sides stay alike.
        self._size = cache(self._new_size)

    def __call__(self, a: Tensor, b: Tensor) -> Tensor:
        walk = self._walk
        if a is b:
            return a
        if OptionalValue in (type(a), type(b)):
            x, y = (v if type(v) is OptionalValue else OptionalValue(v, True) for v in (a, b))
            held = [v.content for v in (x, y) if v.present is not False] or [x.content]
            present = x.present if x.present == y.present else None
            return walk.keep(OptionalValue(reduce(self, held), present))
        if type(a) is TensorSequence and type(b) is TensorSequence:
            return walk.keep(TensorSequence(self._runs(a, b), a.item_dtype or b.item_dtype))
        if isinstance(a, NonTensor) or isinstance(b, NonTensor):
            return walk.make(UNKNOWN, None)
        return self._tensor(a, b)

    def _tensor(self, a: Tensor, b: Tensor) -> Tensor:
        if a.dtype and b.dtype and a.dtype != b.dtype:
            raise ShapeError(f"one branch gives {a.dtype} where the other gives {b.dtype}")
        dims: Any = UNKNOWN
        elements = None
        if type(a.dims) is type(b.dims) is tuple and len(a.dims) == len(b.dims):
            pairs = zip(a.dims, b.dims, strict=True)
            dims = tuple(
                UNKNOWN if x is UNKNOWN or y is UNKNOWN else self._size(x, y) for x, y in pairs
            )
        if a.elements and b.elements and a.dtype == b.dtype and known_count(dims) is not None:
            elements = if_any_known(select(self._test, a.elements, b.elements))
        both = self._walk.make(dims, a.dtype or b.dtype, elements)
        if type(dims) is tuple:
            # The shapes of tensors that differ in rank.
            loses = (
                _depth(a)
                or _depth(b)
                or (a.elements and b.elements and len(a.elements) != len(b.elements))
            )
        else:
            loses = all(type(x.dims) is tuple or type(x) is Fork for x in (a, b))
        # What is saved may not rest on a later node's refusal.
        if not loses or self._walk.log or max(_depth(a), _depth(b)) >= _MOST_TESTS:
            return both
        if type(test := self._flag()) is not symbolic.Cond:
            return both
        return self._walk.keep(Fork(test, self._test is UNKNOWN, (a, b), both))

    def _new_size(self, a: Any, b: Any) -> Any:
        size = select(self._test, a, b)
        if type(size) is Unknown and type(a) is type(b) is int:
            size = Unknown(min(a, b), max(a, b))
        return self._walk.anonymous.name(size)

    def _runs(self, a: TensorSequence, b: TensorSequence) -> list[Run]:
        at = a.shared_runs(b)
        start, left, right = a.runs[:at], a.runs[at:], b.runs[at:]
        if len(left) == len(right) and all(
            (n == 1) is True and is_whole(x) for n, x in (*left, *right)
        ):
            return [
                *start,
                *(Run(1, self(x.item, y.item)) for x, y in zip(left, right, strict=True)),
            ]
        if self._test is not UNKNOWN and len(left) + len(right) <= _MOST_RUNS:
            runs = [Run(self._size(n, 0), x) for n, x in left]
            return [*start, *runs, *(Run(self._size(0, n), x) for n, x in right)]
        item = reduce(common, (run.item for run in (*left, *right)))
        size = self._size(sum(n for n, _ in left), sum(n for n, _ in right))
        return [*start, Run(size, self._walk.make_item(item.dims, item.dtype))]


def split(walk: Walk, step: Step, node: Any, inputs: list[Any], frame: Frame) -> Sequence[Tensor]:
    """A node's outputs, where some of its inputs may be forks."""
    fork = next((x for x in inputs if type(x) is Fork), None)
    if fork is None:
        return step(node, inputs, frame)
    test = fork.test

    def run(holds: bool) -> Sequence[Tensor]:
        picked = [x.sides[not holds] if type(x) is Fork and x.test is test else x for x in inputs]
        return split(walk, step, node, picked, frame)[: len(node.output)]

    if (verdict := walk.ledger.facts.decide(test)) is not None:
        return run(verdict)
    if walk.splits >= _MOST_TESTS:
        return step(node, inputs, frame)
    walk.splits += 1
    try:
        return choose(
            walk, str(Place(frame, node)), test, run, (lambda: test) if fork.is_of_data else None
        )
    finally:
        walk.splits -= 1


def settled(conditions: symbolic.Conditions, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """After the walk: the tensors, with the side of each fork that the conditions leave."""
    recorded = dict(conditions.records())

    def side(x: Tensor) -> Tensor:
        if type(x) is not Fork:
            return x
        holds = x.test in recorded or (
            False if negate(x.test) in recorded else conditions.facts.decide(x.test)
        )
        return x if holds is None else side(x.sides[not holds])

    return {name: side(x) for name, x in tensors.items()}
