"""The bytes that a model's tensors take while its nodes run in order.

A tensor lives from its node, an input from the start, to its last reader, an output to the end.
Initializers do not count, and neither do the tensors inside branches and loop bodies.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.onnx.values import NonTensor, OptionalValue, TensorSequence
from opgen.runtime import symbolic
from opgen.runtime.tensor_type import Tensor, bytes_of, to_public
from opgen.runtime.unknown import UNKNOWN, Unknown

if TYPE_CHECKING:
    from opgen.onnx.shapes import ModelShapes

# Formulas, each with how often it counts.
Sum = tuple[tuple[Any, int], ...]


class Life(NamedTuple):
    """The steps at which a tensor is first and last alive, and the least and most of its bytes.

    Step 0 is the start, and step 1 the first node. `most` is UNKNOWN if there is no bound.
    """

    name: str
    first: int
    last: int
    least: Any
    most: Any


def lives(shapes: ModelShapes) -> list[Life]:
    first = {name: 0 for name in shapes.inputs if name not in shapes.initializers}
    last: dict[str, int] = {}
    for step, (read, made) in enumerate(shapes.uses, 1):
        last |= dict.fromkeys(read, step)
        first |= {name: step for name in made if name}
    last |= dict.fromkeys(shapes.outputs, len(shapes.uses))
    sizes: dict[int, tuple[Any, Any]] = {}
    found = []
    for name, step in first.items():
        if id(x := shapes[name]) not in sizes:
            least = _bytes(x, _least)
            sizes[id(x)] = 0 if type(least) is Unknown else least, _bytes(x, _most)
        found.append(Life(name, step, last.get(name, step), *sizes[id(x)]))
    return found


def _least(size: Any) -> Any:
    return size.low if type(size) is Unknown else size


def _most(size: Any) -> Any:
    if type(size) is not Unknown:
        return size
    return UNKNOWN if size.high is None else size.high


def _bytes(x: Tensor, end: Callable[[Any], Any]) -> Any:
    if type(x) is TensorSequence:
        return sum(end(count) * _bytes(item, end) for count, item in x.runs)
    if type(x) is OptionalValue:
        is_there = end is _most if x.present is None else x.present
        return _bytes(x.content, end) if is_there else 0
    if isinstance(x, NonTensor) or type(x.dims) is not tuple:
        return UNKNOWN
    return bytes_of(tuple(map(end, x.dims)), x.dtype)


def _crests(spans: list[tuple[int, int, Any]]) -> Iterator[Sum]:
    """What is alive at each step after which something is freed. The peak is among those."""
    changes: dict[tuple[int, bool], list[Any]] = {}
    for first, last, size in spans:
        changes.setdefault((first, False), []).append(size)
        changes.setdefault((last, True), []).append(size)
    alive: Counter[Any] = Counter()
    fixed, is_rising = 0, False
    for (_, is_freed), sizes in sorted(changes.items(), key=lambda change: change[0]):
        if is_freed and is_rising:
            yield (*alive.items(), (1, fixed))
        is_rising, sign = not is_freed, -1 if is_freed else 1
        for size in sizes:
            if type(size) is int:
                fixed += sign * size
            else:
                alive[size] += sign
                if not alive[size]:
                    del alive[size]


class Peak:
    """The sums of which the greatest is the peak, with dims that depend on data at their bounds.

    Attributes:
        options: Empty if some tensor has no bound.
        is_exact: Whether the peak is the same whatever the data.
    """

    def __init__(self, shapes: ModelShapes) -> None:
        found = lives(shapes)
        self.options: list[Sum] = []
        self.is_exact = False
        if any(type(life.most) is Unknown for life in found):
            return
        sums = [*_crests([(x.first, x.last, x.least) for x in found])] or [()]
        sure = len(sums)
        if any((life.least == life.most) is not True for life in found):
            sums += _crests([(x.first, x.last, x.most) for x in found])
        # By identity, since `==` on formulas gives a condition.
        keys = [frozenset((id(size), times) for size, times in parts) for parts in sums]
        distinct = sorted({key: at for at, key in reversed([*enumerate(keys)])}.values())
        kept = symbolic.undominated([sums[at] for at in distinct], shapes.ledger_state.records())
        self.options = [sums[distinct[at]] for at in kept]
        self.is_exact = all(distinct[at] < sure for at in kept)

    def formulas(self) -> list[Any]:
        """Each option as one formula, or UNKNOWN where it is too large for one."""
        return [sum(size * times for size, times in parts) for parts in self.options]

    @cached_property
    def for_user(self) -> Any:
        if not self.options:
            return None
        options = [
            sum(to_public(size) * times for size, times in parts)
            if type(formula) is Unknown
            else to_public(formula)
            for formula, parts in zip(self.formulas(), self.options, strict=True)
        ]
        return symbolic.greatest_for_user(options)
