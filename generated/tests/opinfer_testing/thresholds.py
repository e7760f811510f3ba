# Copied here by opgen, as support for the generated tests. Do not edit.
"""Finds the large numbers at which a rule starts to refuse, or takes another way, by bisection.

A threshold need not be a constant of the spec: `heads * D <= 4096` has one for each `heads`.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

from .breaking import rule_broken
from .draft import Draft, Slot, changed, content
from .drawing import numeric_slots
from .model import Op
from .runtime import MAX_VALUE, UNKNOWN
from .tracing import tracer_of

# Ordinary draws and steps get this far.
_NEAR = 8
_LARGEST_DIM, _LARGEST_NUMBER = 1 << 18, 1 << 13
_MOST_THRESHOLDS = 4

Course = frozenset[Any]


def has_thresholds(op: Op) -> bool:
    """Whether the spec has a large constant, other than the limit of a type."""
    return any(_NEAR < abs(c) < 2**31 - 1 for c in op.constants if type(c) is int)


def thresholds(op: Op, valid: Draft, slot: Slot) -> Iterator[tuple[Course, list[int]]]:
    """What changes at each threshold of an integer, and the numbers on both sides of it."""
    start, is_dim = max(content(valid, slot), 1), slot.part.field == "shape"
    largest = _LARGEST_DIM if is_dim else _LARGEST_NUMBER
    if is_dim and slot.part.name in op.drawn_values:
        # The rule would not see the elements of a larger tensor.
        largest = MAX_VALUE * start // math.prod(dim or 1 for dim in valid[slot.part])
    # With the other numbers open, a dim that several inputs share can move too.
    opened = valid
    for other in reversed(numeric_slots(op, valid)):
        opened = changed(opened, other, UNKNOWN) if other != slot else opened
    for draft in (valid, opened)[: 1 + (slot.part.field != "value")]:
        course = functools.cache(functools.partial(_course, op, draft, slot))
        yield from _changes(course, start, largest)


def _course(op: Op, draft: Draft, slot: Slot, number: int) -> Course:
    """The rule that refuses the call, or else the way that the call goes at each choice."""
    verdict = tracer_of(op).run(changed(draft, slot, number))
    if verdict.error is not None:
        return frozenset([(None, rule_broken(verdict))])
    return frozenset(way for way in op.probe.ways if type(way[1]) is bool)


def _changes(
    course: Callable[[int], Course], start: int, largest: int
) -> Iterator[tuple[Course, list[int]]]:
    # Multiples of a valid number keep to the rules of divisibility that it meets.
    low, top = _NEAR // start + 1, largest // start
    for _ in range(_MOST_THRESHOLDS):
        before = course(low * start)
        if low >= top or before == course(top * start):
            return
        low = _first(lambda n, old=before: course(n * start) != old, low, top)  # type: ignore[misc]
        last, first = (low - 1) * start, low * start
        after = course(first)
        exact = _first(lambda n, new=after: course(n) == new, last, first)  # type: ignore[misc]
        sides = [exact - 1, exact]
        # The number just below may be refused for not being a multiple.
        yield before ^ after, sides + [last] * (course(exact - 1) != before)


def _first(holds: Callable[[int], bool], low: int, high: int) -> int:
    """A number at which it holds and just before which it does not, as at `high` and `low`."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
