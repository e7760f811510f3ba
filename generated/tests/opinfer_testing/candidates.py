# Copied here by opgen, as support for the generated tests. Do not edit.
"""What may go into each slot of a draft: a first proposal, and others if the rule refuses it."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from .choices import Choices
from .draft import Draft, Part, Slot, items, parts, places, shape_at
from .model import Op
from .runtime import BITS, INT_RANGES, MAX_VALUE, UNKNOWN, Attribute, Tensor, known_count

# Simplest first, and repeated by weight.
DIMS = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 7, 9)
RANKS = (0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5)
LENGTHS = (1, 1, 1, 2, 2, 2, 2, 3, 3, 0, 4)
INTS = (1, 1, 1, 1, 0, 0, 0, 2, 2, 2, 2, 3, 3, -1, -1, -2, 4, -3, 5)
FLOATS = (1.0, 1.0, 0.5, 0.5, 2.0, 2.0, 1.5, 1.5, 0.75, 3.0, 0.25, 2.5, 0.0, -1.0, -2.5)
COMMON_DTYPES = ("float32", "int64", "int32", "float64", "bool", "uint8", "int8", "float16")
_TENSORS = (
    *(
        Tensor(shape, dtype, range(1, math.prod(shape) + 1))
        for shape in ((1,), (), (3,), (2, 3), (0,))
        for dtype in ("float32", "int64")
    ),
    Tensor((1,), "complex64"),
)
_LARGEST_DIM = 4096
_LISTS = ("ints", "floats", "strs")


def hinted(op: Op, part: Part, field: str | None = None) -> tuple[list[Any], list[Any]]:
    """What `sample` offers for a part: choices for each item, and choices for the whole."""
    key = part.name if part.field == "attr" else f"{part.name}.{field or part.field}"
    hints = op.sample.get(key, ())
    return [h for h in hints if type(h) is not tuple], [h for h in hints if type(h) is tuple]


def attr_named(op: Op, name: str) -> Attribute:
    return next(attr for attr in op.attrs if attr.name == name)


def allowed_dtypes(op: Op, part: Part) -> list[str]:
    key = next(input.dtypes for input in op.inputs if input.name == part.name)
    return hinted(op, part)[0] or (list(BITS) if key is None else list(op.signature.members(key)))


def fixed_choices(op: Op, attr: Attribute, is_needed: bool = False) -> Sequence[Any] | None:
    """The values of an attribute, or of its items, that the rule cannot leave unknown.

    A string is made up only if it is needed, since it would trouble the kernel.
    """
    each = hinted(op, Part(attr.name, "attr"))[0]
    if attr.choices is not None:
        return each or attr.choices
    if attr.kind in ("int", "ints", "float", "floats", "number"):
        return None
    if each:
        return each
    if attr.kind in ("str", "strs"):
        default = attr.default if type(attr.default) is tuple else (attr.default,)
        words = [word for word in (*default, *op.words.get(attr.name, ())) if type(word) is str]
        return words + ["a"] * (is_needed or (attr.required and not words))
    usual: dict[str, Sequence[Any]] = {
        "bool": (False, True),
        "layout": ("NCHW", "NHWC"),
        "dtype": (*COMMON_DTYPES * 3, *BITS),
        "tensor": _TENSORS,
    }
    return usual[attr.kind]


def outline_of(
    op: Op, attr: Attribute, choose: Choices, length: int | None = None, is_needed: bool = False
) -> Any:
    """An attribute with all settled that the rule must know, and its numbers left open."""
    whole = hinted(op, Part(attr.name, "attr"))[1]
    if whole:
        return choose.pick(whole)
    choices = fixed_choices(op, attr, is_needed)
    if choices is not None and not choices:
        return None
    if attr.kind not in _LISTS:
        return UNKNOWN if choices is None else choose.pick(choices)
    length = choose.pick(LENGTHS) if length is None else length
    return tuple([UNKNOWN if choices is None else choose.pick(choices) for _ in range(length)])


def with_passed_values(op: Op, draft: Draft) -> Draft:
    """The draft, and small arbitrary elements for the inputs whose elements no check reads."""
    values: Draft = {}
    for input in op.inputs:
        for nth in places(draft, input.name) if input.name in op.passed_values else ():
            shape, dtype = (draft[Part(input.name, field, nth)] for field in ("shape", "dtype"))
            if (count := math.prod(shape)) <= MAX_VALUE:
                pool: Sequence[Any] = (False, True) if dtype == "bool" else FLOATS
                if limits := INT_RANGES.get(dtype):
                    pool = [number for number in INTS if limits[0] <= number <= limits[1]]
                # Each tensor goes round the pool from a place of its own.
                start = 5 * len(values) + 3 * sum(shape) + len(dtype)
                value = tuple([pool[(start + 7 * at) % len(pool)] for at in range(count)])
                values[Part(input.name, "value", nth)] = value
    return {**draft, **values}


def is_list(attr: Attribute) -> bool:
    return attr.kind in _LISTS


def numbers_in(message: str) -> list[int]:
    """A refusal tends to name the number that the rule wanted."""
    found = (int(text) for text in re.findall(r"(?<![\w.])-?\d{1,6}(?![\w.])", message))
    return list(dict.fromkeys(found))[:10]


class Candidates:
    def __init__(self, op: Op, choose: Choices, empty: bool) -> None:
        self.op = op
        self.choose = choose
        self.retry = choose.once()
        # Whether this call may have dims of 0.
        self.empty = empty
        # Whether 0 may stand in for a dim that is refused. As a rule not: it passes most checks.
        self.falls_back_on_zero = False
        self._ints = [c for c in op.constants if type(c) is int]
        self._floats = [float(c) for c in op.constants if type(c) in (int, float) and abs(c) < 1e9]

    def kind(self, draft: Draft, slot: Slot) -> str:
        name, field, nth = slot.part
        if field == "attr":
            return attr_named(self.op, name).kind.removesuffix("s")
        if field == "value":
            dtype = draft[Part(name, "dtype", nth)]
            return "int" if dtype in INT_RANGES else "bool" if dtype == "bool" else "float"
        return field if field == "dtype" else "rank" if slot.at is None else "dim"

    def listed(self, draft: Draft, slot: Slot) -> Sequence[Any]:
        """All the candidates of a slot that has few; otherwise none."""
        kind, part = self.kind(draft, slot), slot.part
        if kind == "dtype":
            allowed = allowed_dtypes(self.op, part)
            common = [dtype for dtype in COMMON_DTYPES if dtype in allowed]
            # Kernels know the common dtypes best.
            return [*common[:1] * len(allowed) * 2, *common * 2, *allowed]
        each, whole = hinted(self.op, part)
        if kind == "rank":
            values = hinted(self.op, part, "value")[1]
            ranks = hinted(self.op, part, "rank")[0]
            if not ranks and not whole:
                whole = [(len(value),) for value in values]
            return whole or [(UNKNOWN,) * rank for rank in ranks]
        return each or ((False, True) if kind == "bool" else ())

    def fits(self, draft: Draft, slot: Slot, value: Any) -> bool:
        name, field, nth = slot.part
        if field == "value" and (limits := INT_RANGES.get(draft[Part(name, "dtype", nth)])):
            return bool(limits[0] <= value <= limits[1] and value == int(value))
        return field != "shape" or slot.at is None or 0 <= value <= 1 << 24

    def proposal(self, draft: Draft, slot: Slot) -> Any:
        choose, kind = self.choose, self.kind(draft, slot)
        if listed := self.listed(draft, slot):
            return choose.pick(listed)
        if kind == "rank":
            return (UNKNOWN,) * choose.pick(RANKS)
        if kind == "number":
            kind = choose.pick(("int", "int", "float"))
        if kind == "float":
            return choose.pick((*FLOATS, *FLOATS, *(c for c in self._floats if abs(c) < 64)))
        source = choose.pick("ssssssssssrrrc")
        if source == "c" and (near := self._near_constants(kind)):
            return choose.pick(near)
        if kind == "dim":
            return self._dim(draft, slot, related=source == "r")
        value = choose.pick(self._dims(draft) or INTS) if source == "r" else choose.pick(INTS)
        return value if self.fits(draft, slot, value) else 1

    def _dim(self, draft: Draft, slot: Slot, related: bool) -> int:
        if self.empty and self.choose.chance(0.3):
            return 0
        return self.affordable(
            draft, slot, self.choose.pick((related and self._dims(draft)) or DIMS)
        )

    def affordable(self, draft: Draft, slot: Slot, dim: int) -> int:
        """The dim, or a small one if the tensor would get too large."""
        so_far = math.prod(d for d in shape_at(draft, slot.part) if type(d) is int)
        is_read = slot.part.name in (*self.op.drawn_values, *self.op.passed_values)
        return dim if so_far * dim <= (64 if is_read else 256) else min(dim, 2)

    def _near_constants(self, kind: str) -> list[int]:
        near = [c + step for c in self._ints for step in (0, 0, 1, -1)]
        return [n for n in near if (kind != "dim" or n > 0) and abs(n) <= _LARGEST_DIM]

    def _dims(self, draft: Draft) -> list[int]:
        return [dim for _, dim in items(self.op, draft, "shape") if type(dim) is int and dim]

    def others(self, draft: Draft, slot: Slot, refusal: str) -> Iterator[Any]:
        """What to try once the proposal has met with `refusal`; there may be repeats."""
        kind = self.kind(draft, slot)
        if listed := self.listed(draft, slot):
            yield from self.retry.mixed(listed)
        elif kind == "rank":
            yield from ((UNKNOWN,) * rank for rank in (*self.retry.mixed(RANKS), *range(6, 13)))
        elif kind == "float":
            yield from self.retry.mixed(FLOATS)
            yield from self.retry.mixed(self._floats)
            yield from map(float, (*numbers_in(refusal), *self._dims(draft)))
            bounds = sorted({-1.0, 0.0, 1.0, *self._floats})
            yield from (a + (b - a) / 2 for a, b in itertools.pairwise(bounds))
            yield from (bounds[0] - 1, bounds[-1] + 1)
        else:
            yield from self.retry.mixed(FLOATS)[: 3 * (kind == "number")]
            for number in self._integers(draft, kind, self.retry.mixed(numbers_in(refusal))):
                if self.fits(draft, slot, number) and (
                    number or kind != "dim" or self.falls_back_on_zero
                ):
                    yield number

    def beyond(self, draft: Draft, slot: Slot, number: int, refusal: str) -> Iterator[int]:
        """Multiples of a number that was nearly right, and what its own refusal names."""
        if not self.listed(draft, slot):
            named = [n for n in self.retry.mixed(numbers_in(refusal)) if n]
            multiples = (number * factor for factor in (*named, 2, 3, 4) if factor > 1)
            for other in (*named, *multiples, *(number + n for n in named)):
                if other and abs(other) <= _LARGEST_DIM * 16 and self.fits(draft, slot, other):
                    yield other

    def _integers(self, draft: Draft, kind: str, named: list[int]) -> Iterator[int]:
        if kind != "dim":
            yield from self.retry.mixed(INTS)
        # A divisor or a bound that was named is better exceeded than always met exactly.
        small = [number for number in named if 1 < number < 32]
        yield from (number * self.retry.pick((1, 2, 3)) for number in small[:2])
        yield from named
        yield from self.retry.mixed(self._dims(draft))
        yield from range(1, 25)
        yield from (number + step for number in named for step in (1, -1))
        yield from self._ints if kind != "dim" else self._near_constants(kind)
        for part in parts(self.op, draft, "shape"):
            yield known_count(draft.get(part)) or 1
        known = [n for _, n in items(self.op, draft, "attr") if type(n) is int and 1 < n < 32]
        yield from sorted({a * b for a in known for b in (*known, *self._dims(draft))})
        yield from range(25, 65) if kind == "dim" else range(-4, -9, -1)
