# Copied here by opgen, as support for the generated tests. Do not edit.
"""The calls that are smaller than a given one, as a strategy for hypothesis to shrink in.

The walk finds calls that no test drew. And where one did, a smaller choice early on changes the
meaning of the later ones, whereas these edits leave each other alone.
"""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Callable
from random import Random

from hypothesis import find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from .call import Call
from .candidates import allowed_dtypes
from .choices import SETTINGS
from .draft import Draft, Part, changed, content, elements_of, first_open, parts
from .drawing import count_choices, numeric_slots
from .model import Op
from .runtime import UNKNOWN

# `down(low, high)` is a number between the two, where `high` leaves the call as it is.
Down = Callable[[int, int], int]

_MOST_ROUNDS = 4
_LONGEST = 12


def smallest(call: Call, fails: Callable[[Call], bool]) -> Call:
    """`fails` holds of the call, and of the result."""
    for _ in range(_MOST_ROUNDS):
        before, verdicts = call, dict[str, bool]()

        def still_fails(other: Call, verdicts: dict[str, bool] = verdicts) -> bool:
            if (key := repr(other.draft)) not in verdicts:
                verdicts[key] = not first_open(other.op, other.draft, "value") and fails(other)
            return verdicts[key]

        with contextlib.suppress(NoSuchExample):
            own = settings(SETTINGS, database=None)
            call = find(_smaller_calls(call), still_fails, settings=own, random=Random(0))
        if repr(call) == repr(before):
            break
    return call


@st.composite
def _smaller_calls(draw: st.DrawFn, call: Call) -> Call:
    # Hypothesis shrinks only what it has drawn, so half of the draws are the call as it is.
    is_unchanged = draw(st.booleans())

    def down(low: int, high: int) -> int:
        return min(draw(st.integers(high if is_unchanged else low, high + 1)), high)

    op = call.op
    omitted, dropped = _omissions(op, call.draft, down), _dropped_items(op, call.draft, down)
    draft = _with_usual_dtypes(op, _with_lower_numbers(op, call.draft, down), down)
    for part, places in dropped.items():
        draft[part] = tuple(item for at, item in enumerate(draft[part]) if at not in places)
        if part.field == "value" and places:
            draft[Part(part.name, "shape", part.nth)] = (len(draft[part]),)
    return call.to(op, draft | omitted)


def _omissions(op: Op, draft: Draft, down: Down) -> Draft:
    counts = {Part(x.name, "count"): min(count_choices(x)) for x in op.inputs}
    fewer: Draft = {p: down(least, draft[p]) for p, least in counts.items() if least < draft[p]}
    optional = {attr.name for attr in op.attrs if not attr.required}
    passed = (part for part in parts(op, draft, "attr") if part.name in optional)
    return fewer | {part: None for part in passed if not down(0, 1)}


def _dropped_items(op: Op, draft: Draft, down: Down) -> dict[Part, set[int]]:
    """Of each shape, list and vector: those of an axis that goes everywhere, and single ones."""
    ranks = {part: len(draft[part]) for part in parts(op, draft, "shape")}
    lists = {p: len(draft[p]) for p in parts(op, draft, "attr") if type(draft[p]) is tuple}
    for part in parts(op, draft, "value"):
        if ranks[Part(part.name, "shape", part.nth)] == 1 and part in draft:
            if (value := elements_of(draft, part)) is not UNKNOWN and len(value) <= _LONGEST:
                lists[part] = len(value)
    rank = max(ranks.values(), default=0)
    dropped = defaultdict[Part, set[int]](set)
    for back in range(1, rank + 1):
        # From the highest tensors and the lists, from those tensors alone, or from every tensor.
        way = down(0, 3)
        for part, own in ranks.items() if way < 3 else ():
            dropped[part] |= {own - back} if own == rank or way == 2 else set()
        for part, length in lists.items() if way == 0 else ():
            # A list has one or two items for each axis, or for each but the first two.
            axes = next((n for n in (rank, rank - 2) if length in (n, 2 * n)), 0)
            dropped[part] |= {axes - back, 2 * axes - back} if back <= axes else set()
    for part, length in (ranks | lists).items():
        dropped[part] |= {at for at in range(length) if not down(0, 1)}
    return dropped


def _with_lower_numbers(op: Op, draft: Draft, down: Down) -> Draft:
    # Values go first, as they lose their length with their dims.
    for slot in sorted(numeric_slots(op, draft), key=lambda slot: slot.part.field != "value"):
        old = new = content(draft, slot)
        if type(old) is float or (old == 0 and slot.part.field == "shape"):
            # A dim of 0 is a special case, so 1 counts as simpler.
            new = old if down(0, 1) else type(old)(1)
        elif old not in (0, 1):
            new = down(1, old) if old > 0 else -down(0, -old)
        draft = changed(draft, slot, new)
    for part in parts(op, draft, "value"):
        if (value := elements_of(draft, part)) is not UNKNOWN and part in draft:
            is_alike = len(value) > _LONGEST and not down(0, 1)
            draft = {**draft, part: value[:1] * len(value) if is_alike else value}
    return draft


def _with_usual_dtypes(op: Op, draft: Draft, down: Down) -> Draft:
    dtypes, result = list(parts(op, draft, "dtype")), dict(draft)
    for old in dict.fromkeys(draft[part] for part in dtypes):
        alike = [part for part in dtypes if draft[part] == old]
        has_value = any(Part(part.name, "value", part.nth) in draft for part in alike)
        usual = ["float32", "int64"][: 2 if "int" in old or not has_value else 1]
        options = [new for new in usual if all(new in allowed_dtypes(op, p) for p in alike)]
        result |= dict.fromkeys(alike, [*options, old][down(0, len(options))])
    return result
