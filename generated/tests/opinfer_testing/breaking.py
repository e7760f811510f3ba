# Copied here by opgen, as support for the generated tests. Do not edit.
"""Makes small changes to a valid call, to find calls that break just one rule."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from .candidates import FLOATS, allowed_dtypes, attr_named, hinted, is_list, outline_of
from .choices import Choices
from .draft import Draft, Part, Slot, changed, content, elements_of, parts
from .drawing import Search, count_choices, numeric_slots
from .model import Check, Op
from .runtime import BITS, INT64_MAX, UNKNOWN
from .tracing import Verdict, tracer_of

Change = tuple[Slot, Draft]

_TRIES = 20
_REFUSALS = 4
_FIELDS = ("attr", "shape", "value")


def rule_broken(verdict: Verdict) -> Any:
    """What refusals have in common if they are for the same rule."""
    return verdict.check or re.sub(r"\(.*\)|-?[\d.]+", "#", verdict.message)


def draw_nearly_valid(op: Op, valid: Draft, choose: Choices) -> Draft | None:
    """None if the rule accepts every change that is tried."""
    by_rule: dict[Any, tuple[Slot, Draft, Verdict]] = {}
    found = refusals(op, valid, choose.once(), _TRIES)
    # Choosing among rules, not changes, keeps a rule that is easy to break from taking every turn.
    for slot, draft, verdict in itertools.islice(found, _REFUSALS):
        by_rule.setdefault(rule_broken(verdict), (slot, draft, verdict))
    if not by_rule:
        return None
    return isolated(op, *choose.pick(list(by_rule.values())), choose.once())


def refusals(
    op: Op, valid: Draft, choose: Choices, tries: int
) -> Iterator[tuple[Slot, Draft, Verdict]]:
    run = tracer_of(op).run
    for slot, draft in itertools.islice(changes(op, valid, choose), tries):
        if (verdict := run(draft)).error is not None:
            yield slot, draft, verdict


def isolated(op: Op, slot: Slot, draft: Draft, verdict: Verdict, choose: Choices) -> Draft:
    """A call with the same change that passes all the other checks, if one is near."""
    run, check = tracer_of(op).run, verdict.check
    if check is None or run(draft, check).error is None:
        return draft
    search = Search(op, choose, waived=check)
    if search.reopen(draft, {slot}) and search.fill(pinned=slot):
        return search.draft if run(search.draft).check is check else draft
    return draft


def draw_breaking(op: Op, check: Check, choose: Choices) -> Draft | None:
    """A call drawn as if `check` were not there, should it happen to break it.

    This gets to what no single change does, such as a factor of 1 in several dims at once.
    """
    search = Search(op, choose, waived=check)
    if search.outline() and search.fill_once() and tracer_of(op).run(search.draft).check is check:
        return search.draft
    return None


def changes(op: Op, valid: Draft, choose: Choices) -> Iterator[Change]:
    """Complete calls that each differ from `valid` in one place, with the kinds taking turns."""
    search = Search(op, choose)
    slots = choose.mixed(numeric_slots(op, valid))
    attrs, dims, values = ([s for s in slots if s.part.field == f] for f in _FIELDS)
    kinds = [
        *(_numbers(search, valid, group) for group in (attrs, dims[::2], dims[1::2], values)),
        other_lengths(op, valid, choose),
        other_choices(op, valid, choose),
    ]
    kinds = [*choose.mixed(kinds), _dtypes(op, valid, choose)]
    for change in itertools.chain.from_iterable(itertools.zip_longest(*kinds)):
        if change is not None:
            yield change[0], completed(search, change[1])


def _numbers(search: Search, valid: Draft, slots: list[Slot]) -> Iterator[Change]:
    """Walks each number up and down to the first value that the rule refuses, or a little way."""
    floats = sorted({*FLOATS, *(c for c in search.op.constants if type(c) is float)})
    for slot in slots:
        start = content(valid, slot)
        walks: list[Sequence[Any]] = (
            [range(start + 1, start + 3), range(start - 1, start - 8, -1)]
            if type(start) is int
            else [
                [number for number in floats if number > start],
                [number for number in reversed(floats) if number < start],
            ]
        )
        # Rules give -1 a meaning of its own, which a walk would stop short of.
        walks += [[-1]] * (type(start) is int and start > 0 and slot.part.field != "shape")
        for walk in search.choose.mixed(walks):
            last = None
            for number in walk:
                if not search.candidates.fits(valid, slot, number):
                    break
                last = changed(valid, slot, number)
                if search.judge(last).error is not None:
                    break
            if last is not None:
                yield slot, last


def other_lengths(op: Op, valid: Draft, choose: Choices) -> Iterator[Change]:
    lists = [part for part in parts(op, valid, "attr") if is_list(attr_named(op, part.name))]
    sized = [part for part in (*parts(op, valid, "shape"), *lists) if not hinted(op, part)[1]]
    for part, longer in choose.mixed(itertools.product(sized, (False, True))):
        old = valid[part]
        at = choose.pick(range(len(old) + longer)) if old else 0
        if longer and (old or part.field == "shape"):
            new = choose.pick((1, 2)) if part.field == "shape" else old[at - 1]
            yield Slot(part), {**valid, part: (*old[:at], new, *old[at:])}
        elif old:
            yield Slot(part), {**valid, part: old[:at] + old[at + 1 :]}


def other_choices(op: Op, valid: Draft, choose: Choices) -> Iterator[Change]:
    options: list[tuple[Part, Any]] = []
    for input in op.inputs:
        part = Part(input.name, "count")
        options += [(part, count) for count in set(count_choices(input)) - {valid[part]}]
        if input.optional_items:
            gaps = Part(input.name, "gaps")
            options += [(gaps, valid[gaps] ^ {nth}) for nth in range(valid[part])]
    for attr in op.attrs:
        part = Part(attr.name, "attr")
        old = valid.get(part)
        if old is not None and not attr.required:
            options.append((part, None))
        new = outline_of(op, attr, choose, len(old) if type(old) is tuple else None, True)
        if new is not None and (old is None or "?" not in repr(new)) and repr(new) != repr(old):
            options.append((part, new))
    for part, new in choose.mixed(options):
        yield Slot(part), {**valid, part: new}


def _dtypes(op: Op, valid: Draft, choose: Choices) -> Iterator[Change]:
    for part in choose.mixed(parts(op, valid, "dtype"))[:1]:
        dtype = choose.pick(allowed_dtypes(op, part) if choose.chance(0.5) else list(BITS))
        value = Part(part.name, "value", part.nth)
        yield Slot(part), {**valid, part: dtype} | ({value: ()} if value in valid else {})


def completed(search: Search, draft: Draft) -> Draft:
    """Fills what a change left open: validly if that can be done, and otherwise anyhow."""
    search.draft = draft
    if search.is_complete():
        return draft
    if search.judge(draft).error is None and search.fill_once():
        return search.draft
    search.draft = draft
    search.fill_blindly()
    return search.draft


def numeric_extremes(op: Op, draft: Draft, choose: Choices) -> Draft:
    """The draft with a number or two at a limit of its type."""
    candidates = Search(op, choose).candidates
    for slot in choose.mixed(numeric_slots(op, draft))[: choose.pick((1, 1, 2))]:
        if slot.part.field == "value" and elements_of(draft, slot.part) is UNKNOWN:
            continue
        if type(content(draft, slot)) is float:
            number: Any = choose.pick((0.0, 1e30, -1e30, math.inf, math.nan))
        else:
            number = choose.pick((INT64_MAX, 2**31, 2**62, 2**32 + 1, -INT64_MAX - 1, -(2**31)))
        if slot.part.field == "shape":
            draft = changed(draft, slot, min(abs(number), INT64_MAX))
        elif candidates.fits(draft, slot, number):
            draft = changed(draft, slot, number)
    return draft
