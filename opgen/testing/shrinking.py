"""Makes a failing call smaller. Working on the call gets further than undoing its draws does."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from .call import Call
from .candidates import allowed_dtypes
from .draft import Draft, Part, Slot, changed, content, elements_of, first_open, parts
from .drawing import count_choices, numeric_slots
from .model import Op
from .runtime import UNKNOWN
from .tracing import tracer_of

_MOST_TRIES = 600


def shrinks(check: Callable[[Call], Any]) -> Callable[[Call], Any]:
    """Has a property report the smallest call that fails it."""

    def fails(call: Call) -> bool:
        try:
            check(call)
        except AssertionError:
            return True
        return False

    @functools.wraps(check)
    def report(call: Call) -> Any:
        __tracebackhide__ = True
        try:
            return check(call)
        except AssertionError as first:
            error = first
        if call.draft:
            is_valid = _is_valid(call)
            try:
                check(smallest(call, lambda c: _is_valid(c) == is_valid and fails(c)))
            except AssertionError as smaller:
                error = smaller
        raise error.with_traceback(None)

    return report


def _is_valid(call: Call) -> bool:
    return tracer_of(call.op).run(call.draft).error is None


def smallest(call: Call, still_fails: Callable[[Call], bool]) -> Call:
    op, tries, before = call.op, 0, None
    while call is not before:
        before = call
        for moves in (_fewer, _shorter, _lower_sizes, _plainer, _lower_elements, _both):
            # A pass goes on from where it succeeded: the moves before that have just failed.
            at = 0
            while tries < _MOST_TRIES:
                for draft in itertools.islice(moves(op, call.draft), at, None):
                    tries += 1
                    other = Call.of(op, draft)
                    other.usual_outputs = call.usual_outputs
                    if first_open(op, draft, "value") is None and still_fails(other):
                        call = other
                        break
                    at += 1
                else:
                    break
    return call


def _fewer(op: Op, draft: Draft) -> Iterator[Draft]:
    for input in op.inputs:
        part = Part(input.name, "count")
        yield from ({**draft, part: n} for n in set(count_choices(input)) if n < draft[part])
    optional = {attr.name for attr in op.attrs if not attr.required}
    yield from ({**draft, p: None} for p in parts(op, draft, "attr") if p.name in optional)


def _shorter(op: Op, draft: Draft) -> Iterator[Draft]:
    """Without one axis in all shapes and lists alike, or without one item of one of them."""
    shapes = [part for part in parts(op, draft, "shape") if draft[part]]
    lists = [p for p in parts(op, draft, "attr") if type(draft[p]) is tuple and draft[p]]
    values = {part: Part(part.name, "value", part.nth) for part in shapes}
    vectors = {p: v for p, v in values.items() if len(draft[p]) == 1 and draft.get(v)}
    rank = max((len(draft[part]) for part in shapes), default=0)
    for at in range(-1, -rank - 1, -1):
        highest = {p: _without(draft[p], at) for p in shapes if len(draft[p]) == rank}
        cut = {p: _without(draft[p], at) for p in shapes if p not in vectors}
        # A list has one or two items for each axis, or for each but the first two.
        for axes in (rank, rank - 2):
            items = {p: _without_axis(draft[p], at, axes) for p in lists}
            for shape, value in vectors.items():
                items[value] = _without_axis(elements_of(draft, value), at, axes)
                items[shape] = (len(items[value]),)
            yield {**draft, **items, **highest}
        yield from ({**draft, **highest}, {**draft, **cut})
    for shape, value in vectors.items():
        old = elements_of(draft, value)
        for at in range(-len(old), 0) if old is not UNKNOWN and len(old) <= 12 else ():
            yield {**draft, shape: (len(old) - 1,), value: _without(old, at)}
    for part in (*shapes, *lists):
        yield from ({**draft, part: _without(draft[part], -i - 1)} for i in range(len(draft[part])))


def _both(op: Op, draft: Draft) -> Iterator[Draft]:
    """An attribute such as an axis may be needed only for as long as the rank is what it is."""
    for fewer in _fewer(op, draft):
        yield from itertools.islice(_shorter(op, fewer), 4)


def _without(items: Any, at: int) -> Any:
    return items[:at] + items[at:][1:] if len(items) >= -at else items


def _without_axis(items: Any, at: int, axes: int) -> Any:
    if items is UNKNOWN:
        return ()
    if len(items) == 2 * axes:
        return _without(items[:axes], at) + _without(items[axes:], at)
    return _without(items, at) if len(items) == axes else items


def _plainer(op: Op, draft: Draft) -> Iterator[Draft]:
    """With a usual dtype in place of another, or with all the elements of a value alike."""
    dtypes = list(parts(op, draft, "dtype"))
    for old in dict.fromkeys(draft[part] for part in dtypes):
        alike = [part for part in dtypes if draft[part] == old]
        has_value = any(Part(part.name, "value", part.nth) in draft for part in alike)
        for new in itertools.takewhile(old.__ne__, ("float32", "int64")):
            is_kept = not has_value or "float" in new or "int" in old
            if is_kept and all(new in allowed_dtypes(op, part) for part in alike):
                yield {**draft, **dict.fromkeys(alike, new)}
    for part in parts(op, draft, "value"):
        value = elements_of(draft, part)
        if value is not UNKNOWN and len(set(value)) > 1:
            yield from ({**draft, part: (item,) * len(value)} for item in sorted(set(value))[:3])


def _lower_sizes(op: Op, draft: Draft) -> Iterator[Draft]:
    """With a number nearer to 1: everywhere that it stands, or in one place."""
    slots = [slot for slot in numeric_slots(op, draft) if slot.part.field != "value"]
    by_number: dict[Any, list[Slot]] = {}
    for slot in slots:
        by_number.setdefault(content(draft, slot), []).append(slot)
    shared = [group for group in by_number.values() if len(group) > 1]
    return _lowered(draft, [*shared, *([slot] for slot in slots)])


def _lower_elements(op: Op, draft: Draft) -> Iterator[Draft]:
    return _lowered(draft, [[s] for s in numeric_slots(op, draft) if s.part.field == "value"])


def _lowered(draft: Draft, groups: list[list[Slot]]) -> Iterator[Draft]:
    for group in groups:
        is_dim = any(slot.part.field == "shape" for slot in group)
        for new in _simpler(content(draft, group[0]), is_dim):
            result = draft
            for slot in group:
                result = changed(result, slot, type(content(draft, slot))(new))
            yield result


def _simpler(number: Any, is_dim: bool) -> list[Any]:
    """Simplest first. A dim of 0 is a special case, so 1 counts as simpler."""
    if number == 1 or (number == 0 and not is_dim):
        return []
    if number == 0 or type(number) is float:
        return [1]
    nearer = (1, 2, number // 2, number - 1) if number > 0 else (0, -1, number + 1)
    return [n for n in dict.fromkeys(nearer) if abs(n) < abs(number)]
