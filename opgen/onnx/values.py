"""What a model passes between nodes besides tensors: sequences, optionals and maps.

Each is a Tensor of which nothing is known, so code that expects a tensor claims nothing of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

from opgen.runtime import symbolic
from opgen.runtime.limits import MAX_VALUE
from opgen.runtime.logic import select
from opgen.runtime.tensor_type import Tensor, leaves_of, show, substituted, tensor, to_public
from opgen.runtime.unknown import UNKNOWN, Unknown


class NonTensor(Tensor):
    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(None)

    def key(self) -> tuple[Any, ...]:
        """Equal for values that are made of the same objects."""
        raise NotImplementedError

    def describe(self) -> tuple[str, str]:
        """What stands for its dtype and for its shape in a table."""
        raise NotImplementedError

    def subs(self, bindings: Mapping[Any, Any] | None = None, /, **named: Any) -> Tensor:
        given = {**(bindings or {}), **named}
        return bound(self, symbolic.read_subs(given, names_in([self]), one_must_match=True))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and repr(other) == repr(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return " ".join(self.describe()).strip()

    def _repr_latex_(self) -> Any:
        return None


class Run(NamedTuple):
    """Neighbours in a sequence. A dim that may differ among them is unknown, and has no name."""

    size: Any
    item: Tensor


class TensorSequence(NonTensor):
    # `cut` is the axis, its dim and the size of a part, if the sequence is a tensor in equal parts
    # and a rest. That tells an item by a shorter formula than the runs do.
    __slots__ = ("cut", "item_dtype", "runs")

    def __init__(
        self, runs: Iterable[Run], item_dtype: str | None, cut: tuple[int, Any, Any] | None = None
    ) -> None:
        super().__init__()
        self.runs = tuple(run for run in runs if type(run.size) is not int or run.size)
        self.item_dtype = item_dtype or next((x.dtype for _, x in self.runs if x.dtype), None)
        self.cut = cut

    @property
    def count(self) -> Any:
        return sum(run.size for run in self.runs)

    @property
    def length(self) -> Any:
        """The number of items: an integer, a sympy expression or None."""
        return to_public(self.count)

    @property
    def items(self) -> tuple[Tensor, ...] | None:
        """Each item, if their number is known and small."""
        if any(type(size) is not int for size, _ in self.runs) or self.count > MAX_VALUE:
            return None
        return tuple(item for size, item in self.runs for _ in range(size))

    @property
    def item(self) -> Tensor:
        """What all items have in common."""
        if not self.runs:
            return Tensor(None, self.item_dtype)
        return reduce(common, (run.item for run in self.runs))

    def shared_runs(self, other: TensorSequence) -> int:
        """With how many runs both begin."""
        for at, (a, b) in enumerate(zip(self.runs, other.runs, strict=False)):
            if a.item is not b.item or (a.size == b.size) is not True:
                return at
        return min(len(self.runs), len(other.runs))

    def key(self) -> tuple[Any, ...]:
        return (self.item_dtype, self.cut, *((size, id(item)) for size, item in self.runs))

    def describe(self) -> tuple[str, str]:
        dtype = self.item.describe()[0] if type(self.item) is Map else self.item_dtype or "?"
        runs = self.runs if len(self.runs) <= 4 else [Run(self.count, self.item)]
        shown = (
            show(x.dims) if (n == 1) is True else f"{_factor(n)} x {show(x.dims)}" for n, x in runs
        )
        return f"seq({dtype})", f"[{', '.join(shown)}]"


def _factor(size: Any) -> str:
    return f"({show(size)})" if " " in show(size) else show(size)


class OptionalValue(NonTensor):
    """`present` tells whether it holds its `content`, and is None if that is unknown."""

    __slots__ = ("content", "present")

    def __init__(self, content: Tensor, present: bool | None) -> None:
        super().__init__()
        self.content, self.present = content, present

    def key(self) -> tuple[Any, ...]:
        return id(self.content), self.present

    def describe(self) -> tuple[str, str]:
        dtype, shape = describe(self.content)
        return f"optional({dtype})", "empty" if self.present is False else shape


class Map(NonTensor):
    __slots__ = ("value_dtype",)

    def __init__(self, value_dtype: str | None) -> None:
        super().__init__()
        self.value_dtype = value_dtype

    def key(self) -> tuple[Any, ...]:
        return (self.value_dtype,)

    def describe(self) -> tuple[str, str]:
        return f"map({self.value_dtype or '?'})", ""


def is_whole(x: Tensor) -> bool:
    """False for an item that stands for tensors of different shapes."""
    return type(x.dims) is tuple and Unknown not in map(type, x.dims)


def describe(x: Tensor) -> tuple[str, str]:
    return x.describe() if isinstance(x, NonTensor) else (x.dtype or "?", show(x.dims))


def rebuilt(
    x: Tensor, on_tensor: Callable[[Tensor], Tensor], on_size: Callable[[Any], Any]
) -> Tensor:
    """The value with each tensor and each count in it replaced."""
    if type(x) is TensorSequence:
        runs = (Run(on_size(size), rebuilt(item, on_tensor, on_size)) for size, item in x.runs)
        return TensorSequence(runs, x.item_dtype)
    if type(x) is OptionalValue:
        return OptionalValue(rebuilt(x.content, on_tensor, on_size), x.present)
    return x if type(x) is Map else on_tensor(x)


def tensors_in(x: Tensor) -> Iterator[Tensor]:
    if type(x) is TensorSequence:
        for run in x.runs:
            yield from tensors_in(run.item)
    elif type(x) is OptionalValue:
        yield from tensors_in(x.content) if x.present is not False else ()
    elif type(x) is not Map:
        yield x


def sizes_in(x: Tensor) -> list[Any]:
    """The counts and the dims in a value, with UNKNOWN for an unknown rank."""
    held = x.content if type(x) is OptionalValue else x
    counts = [run.size for run in held.runs] if type(held) is TensorSequence else []
    return counts + [
        d for t in tensors_in(x) for d in (t.dims if type(t.dims) is tuple else [UNKNOWN])
    ]


def names_in(values: Iterable[Tensor]) -> set[symbolic.Atom]:
    values = list(values)
    sizes = (size for x in values if isinstance(x, NonTensor) for size in sizes_in(x))
    return leaves_of(t for x in values for t in tensors_in(x)) | symbolic.all_leaves(tuple(sizes))


def bound(x: Tensor, values: Mapping[str, Any]) -> Tensor:
    """`subs`, for bindings that have been read."""
    if type(x) is TensorSequence:
        # The formulas of an item hold only where it exists.
        x = TensorSequence(
            (Run(symbolic.substitute(n, values), y) for n, y in x.runs), x.item_dtype
        )
        return TensorSequence((Run(n, bound(y, values)) for n, y in x.runs), x.item_dtype)
    if type(x) is OptionalValue:
        return OptionalValue(bound(x.content, values), x.present)
    return substituted(x, values)


def common(a: Tensor, b: Tensor) -> Tensor:
    """What is true of both values."""
    if a is b:
        return a
    if type(a) is TensorSequence and type(b) is TensorSequence:
        items = [run.item for run in (*a.runs, *b.runs)]
        runs = [Run(select(UNKNOWN, a.count, b.count), reduce(common, items))] if items else []
        return TensorSequence(runs, a.item_dtype if a.item_dtype == b.item_dtype else None)
    if type(a) is OptionalValue and type(b) is OptionalValue:
        present = a.present if a.present == b.present else None
        return OptionalValue(common(a.content, b.content), present)
    if type(a) is Map and a == b:
        return a
    both = tensor("", UNKNOWN, a.dtype if a.dtype == b.dtype else None)
    both.dims, both.ledger_state = select(UNKNOWN, a.dims, b.dims), a.ledger_state
    if both.dtype and a.elements and b.elements and type(both.dims) is tuple:
        both.elements = if_any_known(select(UNKNOWN, a.elements, b.elements))
        if Unknown in map(type, both.dims):
            both.elements = None
    return both


def if_any_known(elements: Any) -> Any:
    known = type(elements) is tuple and any(type(x) is not Unknown for x in elements)
    return elements if known else None
