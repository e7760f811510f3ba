# Copied here by opgen, as support for the generated tests. Do not edit.
"""Makes a failing call smaller, where hypothesis did not find it or cannot get any further."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from .call import Call
from .candidates import allowed_dtypes
from .draft import Draft, Part, Slot, changed, content, elements_of, items, parts
from .drawing import count_choices, numeric_slots
from .model import Op
from .runtime import UNKNOWN

_MOST_TRIES = 1500


def smallest(call: Call, still_fails: Callable[[Call], bool]) -> Call:
    op, tries = call.op, 0
    while tries < _MOST_TRIES:
        for draft in _smaller(op, call.draft):
            tries += 1
            other = Call.of(op, draft)
            other.usual_outputs = call.usual_outputs
            if all(item is not UNKNOWN for _, item in items(op, draft, "value")):
                if still_fails(other):
                    call = other
                    break
        else:
            break
    return call


def _smaller(op: Op, draft: Draft) -> Iterator[Draft]:
    for input in op.inputs:
        part = Part(input.name, "count")
        yield from ({**draft, part: n} for n in set(count_choices(input)) if n < draft[part])
    optional = {attr.name for attr in op.attrs if not attr.required}
    yield from ({**draft, p: None} for p in parts(op, draft, "attr") if p.name in optional)
    yield from _shorter(op, draft)
    yield from _lower(op, draft)
    dtypes = list(parts(op, draft, "dtype"))
    for old in dict.fromkeys(draft[part] for part in dtypes):
        alike = [part for part in dtypes if draft[part] == old]
        new = "float32" if "float" in old else "int64" if "int" in old else old
        if new != old and all(new in allowed_dtypes(op, part) for part in alike):
            yield {**draft, **dict.fromkeys(alike, new)}


def _shorter(op: Op, draft: Draft) -> Iterator[Draft]:
    """Without one item of a shape or a list, or of all of them at once."""
    sized = [
        part
        for part in (*parts(op, draft, "shape"), *parts(op, draft, "attr"))
        if type(draft[part]) is tuple and draft[part]
    ]
    longest = max((len(draft[part]) for part in sized), default=0)
    groups = [[part for part in sized if len(draft[part]) == longest], sized]
    for group in (*groups, *([part] for part in sized)):
        for at in range(-1, -longest - 1, -1):
            cut = {p: draft[p][:at] + draft[p][at:][1:] for p in group if len(draft[p]) >= -at}
            if cut:
                yield {**draft, **cut}


def _lower(op: Op, draft: Draft) -> Iterator[Draft]:
    """With a number nearer to 1: everywhere that it stands, or in one place."""
    for part in parts(op, draft, "value"):
        value = elements_of(draft, part)
        if value is not UNKNOWN and len(set(value)) > 1:
            yield from ({**draft, part: (item,) * len(value)} for item in sorted(set(value))[:4])
    slots = numeric_slots(op, draft)
    by_number: dict[Any, list[Slot]] = {}
    for slot in slots:
        if slot.part.field != "value":
            by_number.setdefault(content(draft, slot), []).append(slot)
    shared = [group for group in by_number.values() if len(group) > 1]
    for group in itertools.chain(shared, ([slot] for slot in slots)):
        old = content(draft, group[0])
        for new in _simpler(old, is_dim=any(slot.part.field == "shape" for slot in group)):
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
