# Copied here by opgen, as support for the generated tests. Do not edit.
"""Constructs a valid call, one choice at a time.

An infer function takes unknowns, and refuses them only if no filling is valid. So the rule itself
judges each choice while the later ones are still open: its patterns, bounds and requirements all
narrow what comes next, and nothing about them is restated here.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

from .candidates import LENGTHS, Candidates, hinted, is_list, numbers_in, outline_of
from .choices import Choices, choices, sample
from .draft import (
    Draft,
    Part,
    Slot,
    arguments,
    changed,
    content,
    elements_of,
    first_open,
    items,
    parts,
    shape_at,
)
from .model import Check, Claim, Op
from .runtime import UNKNOWN, Attribute, Input, ShapeError
from .tracing import Verdict, decide, tracer_of

_STAGES = ("rank", "dtype", "attr", "shape", "value")
# Where dims follow from elements, as a product of them may, this order has fewer dead ends.
_VALUES_FIRST = ("rank", "dtype", "attr", "shape of values", "value", "shape")
_ATTEMPTS = 6
_MOVES = 40
_LEADS = 3
_DEAD_ENDS = 8


def draw_valid(op: Op, choose: Choices, kind: type[Search] | None = None) -> Draft | None:
    """None if every attempt ends in a choice that has no valid candidate."""
    case = choose.pick([None, *op.cases])
    # Most draws keep clear of the calls on which the kernel is known to be of no use.
    wrong = [d.when for d in op.kernel.wrong if d.when and not d.error] if op.kernel else []
    avoided = wrong if wrong and not choose.chance(0.25) else []
    for attempt in range(_ATTEMPTS):
        empty = choose.chance(0.12 if attempt < _ATTEMPTS - 2 else 0.5)
        search = (kind or Search)(op, choose, empty, case if attempt < _ATTEMPTS // 2 else None)
        search.avoided = avoided if attempt < 2 else []
        is_sparse, values_first = attempt % 2 == 1, choose.chance(0.4)
        if search.outline(is_sparse) and search.fill(_VALUES_FIRST if values_first else _STAGES):
            if choose.chance(0.25):
                search.push_to_boundary()
            return search.draft
    return None


def why_invalid(op: Op) -> str:
    """The commonest refusal of calls that are filled in validly for as long as that can be done."""

    def refusal(choose: Choices) -> str:
        search = Search(op, choose)
        if not (search.outline() and search.fill_once()):
            search.fill_blindly()
        return search.judge(search.draft).message

    refusals = Counter(sample(choices().map(refusal), 8))
    return max(filter(None, refusals), key=refusals.__getitem__, default="")


def count_choices(input: Input) -> tuple[int, ...]:
    counts = (1, 2, 2, 3) if input.variadic or input.is_list else (1,)
    if input.is_list and not input.optional:
        # The rule says whether it may be empty.
        return (*counts, *counts, 0)
    return (0, *counts) if input.optional else counts


def numeric_slots(op: Op, draft: Draft) -> list[Slot]:
    """The dims, elements and attributes that hold a number from an open range."""
    closed = {attr.name for attr in op.attrs if attr.choices is not None}
    return [
        slot
        for field in ("attr", "shape", "value")
        for slot, item in items(op, draft, field)
        if type(item) in (int, float)
        and (slot.at or 0) < 12
        and slot.part.name not in closed
        and not any(hinted(op, slot.part))
    ]


class Search:
    def __init__(
        self,
        op: Op,
        choose: Choices,
        empty: bool = False,
        case: Claim | None = None,
        waived: Check | None = None,
    ) -> None:
        self.op = op
        self.choose = choose
        self.case = case
        self.waived = waived
        self.avoided: Sequence[Callable[..., Any]] = ()
        self.candidates = Candidates(op, choose, empty)
        self.draft: Draft = {}
        self._run = tracer_of(op).run
        self._dead_ends = 0
        # The values, with their lengths, whose elements have to be chosen one by one.
        self._uneven: set[tuple[Part, int]] = set()

    def judge(self, draft: Draft) -> Verdict:
        if self.case or self.avoided:
            call = arguments(self.op, draft)
            if self.case and decide(self.op, self.case.holds, *call) is False:
                return Verdict(ShapeError(self.case.text), ())
            for when in self.avoided:
                if decide(self.op, when, *call):
                    # The names tell which parts to change.
                    return Verdict(ShapeError(" ".join(when.__code__.co_varnames)), ())
        return self._run(draft, self.waived)

    def adopt(self, draft: Draft) -> bool:
        accepted = self.judge(draft).error is None
        if accepted:
            self.draft = draft
        return accepted

    def outline(self, is_sparse: bool = False) -> bool:
        """Settles what is passed, the choices, the ranks, the dtypes and the lengths of lists."""
        op, choose = self.op, self.choose
        draft: Draft = {Part(x.name, "count"): choose.pick(count_choices(x)) for x in op.inputs}
        if lists_of_tensors := [x for x in op.inputs if x.is_list]:
            draft |= self._outline_lists(lists_of_tensors, draft)
        wanted = [
            attr for attr in op.attrs if attr.required or choose.chance(0.1 if is_sparse else 0.6)
        ]
        lists = [attr for attr in wanted if is_list(attr) and not attr.required]
        # A list's length is easier to find once the ranks are known.
        late = [] if lists and choose.chance(0.2) else lists
        length = choose.pick(LENGTHS) if any(map(is_list, op.attrs)) else 0
        for attr in wanted:
            if attr not in late:
                own = None if not is_list(attr) or choose.chance(0.3) else length
                draft[Part(attr.name, "attr")] = outline_of(op, attr, choose, own)
        if not (self.climb(draft) and self.fill(("rank", "dtype"))):
            return False
        for attr in late:
            self._add_list(attr)
        return True

    def _outline_lists(self, inputs: list[Input], counts: Draft) -> Draft:
        """Several lists mostly go together, item by item."""
        choose, draft = self.choose, Draft()
        common = choose.pick((1, 2, 2, 3))
        for x in inputs:
            if counts[Part(x.name, "count")] and not choose.chance(0.15):
                draft[Part(x.name, "count")] = common
            if x.optional_items:
                draft[Part(x.name, "gaps")] = self._gaps()
        return draft

    def _gaps(self) -> frozenset[int]:
        return frozenset(nth for nth in range(3) if self.choose.chance(0.3))

    def _add_list(self, attr: Attribute) -> None:
        slot, retry = Slot(Part(attr.name, "attr")), self.candidates.retry
        lengths = (self.choose.pick(LENGTHS), *retry.mixed(range(1, 5)), *range(5, 11), 0)
        for length in dict.fromkeys(lengths):
            if self.adopt(changed(self.draft, slot, outline_of(self.op, attr, retry, length))):
                return

    def climb(self, draft: Draft) -> bool:
        """Changes the outline until the rule accepts it, never giving up a check that it passed."""
        verdict = self.judge(draft)
        for _ in range(_MOVES):
            if verdict.error is None or not (moved := self._move(draft, verdict.message)):
                break
            other = self.judge(moved)
            if other.error is None or len(other.reached) >= len(verdict.reached):
                draft, verdict = moved, other
        self.draft = draft
        return verdict.error is None

    def _move(self, draft: Draft, refusal: str) -> Draft | None:
        op, choose = self.op, self.choose
        movable: list[Attribute | Input] = [*op.attrs]
        movable += [input for input in op.inputs if len(count_choices(input)) > 1]
        if not movable:
            return None
        words = set(re.findall(r"\w+", refusal))
        blamed = [thing for thing in movable if thing.name in words]
        thing = choose.pick(blamed if blamed and not choose.chance(0.3) else movable)
        if isinstance(thing, Input):
            if thing.optional_items and choose.chance(0.5):
                return {**draft, Part(thing.name, "gaps"): self._gaps()}
            return {**draft, Part(thing.name, "count"): choose.pick(count_choices(thing))}
        part = Part(thing.name, "attr")
        if not thing.required and draft.get(part) is not None and choose.chance(0.3):
            return {**draft, part: None}
        quoted = [c for c in thing.choices or () if f'"{c}"' in refusal]
        if quoted and not is_list(thing):
            return {
                **draft,
                part: choose.pick(thing.choices or () if choose.chance(0.3) else quoted),
            }
        named = [number for number in numbers_in(refusal) if 0 <= number <= 16]
        length = choose.pick(named if named and not choose.chance(0.4) else (*LENGTHS, 5, 6, 8))
        return {**draft, part: outline_of(op, thing, choose, length, thing in blamed)}

    def _open_slot(self, stages: Collection[str]) -> Slot | None:
        for stage in stages:
            if stage in ("rank", "dtype"):
                for part in parts(self.op, self.draft, "shape" if stage == "rank" else stage):
                    if part not in self.draft:
                        return Slot(part)
            elif stage == "shape of values":
                for value in parts(self.op, self.draft, "value"):
                    part = Part(value.name, "shape", value.nth)
                    for at, dim in enumerate(self.draft[part]):
                        if dim is UNKNOWN:
                            return Slot(part, at)
            elif slot := first_open(self.op, self.draft, stage):
                return slot
        return None

    def is_complete(self) -> bool:
        return self._open_slot(_STAGES) is None

    def fill_once(self) -> bool:
        """`fill`, leaving all the earlier choices as they are."""
        return self.fill(dead_ends=0)

    def fill_blindly(self) -> None:
        while slot := self._open_slot(_STAGES):
            if slot.part.field == "value":
                old = elements_of(self.draft, slot.part)
                new = old[0] if slot.at else self.candidates.proposal(self.draft, slot)
                value = tuple([new if item is UNKNOWN else item for item in old])
                self.draft = {**self.draft, slot.part: value}
            else:
                self.draft = changed(self.draft, slot, self.candidates.proposal(self.draft, slot))

    def fill(
        self,
        stages: tuple[str, ...] = _STAGES,
        pinned: Slot | None = None,
        dead_ends: int = _DEAD_ENDS,
    ) -> bool:
        """Fills every open slot. At a dead end, it opens an earlier one that is in the way."""
        first = 0
        while first < len(stages):
            if (slot := self._open_slot(stages[first : first + 1])) is None:
                first += 1
                continue
            field = slot.part.field
            if field == "value" and self._fill_at_once(slot.part):
                continue
            proposal = self.candidates.proposal(self.draft, slot)
            if not self._choose(slot, proposal):
                self._dead_ends += 1
                if self._dead_ends > dead_ends:
                    return False
                kept = {slot, pinned or slot}
                if not self.reopen(changed(self.draft, slot, proposal), kept):
                    is_dim = field == "shape" and slot.at is not None
                    if not (is_dim and self.adopt(changed(self.draft, slot, 0))):
                        return False
                first = 0
        return True

    def _choose(self, slot: Slot, proposal: Any) -> bool:
        draft = self.draft
        if slot.part.field == "dtype" and (twin := self._dtype_of_twin(slot.part)):
            proposal = twin
        verdict = self.judge(attempt := changed(draft, slot, proposal))
        if verdict.error is None:
            self.draft = attempt
            return True
        tried, leads = {repr(proposal)}, _LEADS
        others = self.candidates.others(draft, slot, verdict.message)
        while (other := next(others, None)) is not None:
            if repr(other) in tried:
                continue
            tried.add(repr(other))
            outcome = self.judge(attempt := changed(draft, slot, other))
            if outcome.error is None:
                self.draft = attempt
                return True
            # A number that passes one check and fails a later one is a lead worth following.
            if leads and type(other) is int and len(outcome.reached) > len(verdict.reached):
                verdict, leads = outcome, leads - 1
                further = self.candidates.beyond(draft, slot, other, outcome.message)
                others = itertools.chain(further, others)
        return False

    def _dtype_of_twin(self, part: Part) -> Any:
        """The dtype of an earlier input from the same set, which is usually one type variable."""
        keys = {input.name: input.dtypes for input in self.op.inputs}
        for other in parts(self.op, self.draft, "dtype"):
            if other in self.draft and keys[other.name] == keys[part.name]:
                return None if self.choose.chance(0.1) else self.draft[other]
        return None

    def _fill_at_once(self, part: Part) -> bool:
        """Takes a whole value from `sample`, or makes a long one of a few elements that pass."""
        old = elements_of(self.draft, part)
        count = len(old)
        whole = [value for value in hinted(self.op, part)[1] if len(value) == count]
        if whole:
            options = self.choose.mixed(whole)
            return any(self.adopt({**self.draft, part: value}) for value in options)
        holes = [at for at, item in enumerate(old) if item is UNKNOWN]
        if len(holes) <= 8:
            return False
        if (part, count) in self._uneven:
            # Bounds may differ along the last dim, so try the rows that have been filled again.
            done = holes[0]
            is_due = (
                done in (row := shape_at(self.draft, part)[-1], 2 * row)
                and len(holes) == count - done
            )
            return is_due and self.adopt({**self.draft, part: (old[:done] * count)[:count]})
        self._uneven.add((part, count))
        draft, slot, palette = self.draft, Slot(part, holes[0]), []
        for _ in range(5):
            if self._choose(slot, self.candidates.proposal(draft, slot)):
                palette.append(content(self.draft, slot))
            self.draft = draft
        if not palette:
            return False
        new = (self.choose.mixed(palette * 3) * count)[:count]
        value = tuple([b if a is UNKNOWN else a for a, b in zip(old, new, strict=True)])
        if accepted := self.adopt({**draft, part: value}):
            self._uneven.remove((part, count))
        return accepted

    def reopen(self, draft: Draft, kept: Collection[Slot]) -> bool:
        """Opens a slot of a refused draft, or else several, so that the rule accepts it."""
        slots = [slot for slot in numeric_slots(self.op, draft) if slot not in kept]
        slots += [
            slot
            for slot, item in items(self.op, draft, "value")
            if item is not UNKNOWN and slot not in kept and any(hinted(self.op, slot.part))
        ][:12]
        if any(self.adopt(changed(draft, s, UNKNOWN)) for s in self.choose.mixed(slots)):
            return True
        busy = {(slot.part.name, slot.part.nth) for slot in kept}
        for part in self.choose.mixed(parts(self.op, draft, "shape")):
            value = Part(part.name, "value", part.nth)
            rest = {key: item for key, item in draft.items() if key not in (part, value)}
            if (part.name, part.nth) not in busy and part in draft and self.adopt(rest):
                return True
        # Values go first, as they lose their length with their dims.
        for slot in sorted(slots, key=lambda slot: slot.part.field != "value"):
            draft = changed(draft, slot, UNKNOWN)
        return bool(slots) and self.adopt(draft)

    def push_to_boundary(self) -> None:
        """Moves one integer as far as the rule allows, if that is near."""
        slots = [s for s in numeric_slots(self.op, self.draft) if self._is_walkable(s)]
        if not slots:
            return
        slot, step, draft = self.choose.pick(slots), self.choose.pick((-1, 1)), self.draft
        for _ in range(8):
            number = content(draft, slot) + step
            if not self.candidates.fits(draft, slot, number):
                return
            further = changed(draft, slot, number)
            # An empty tensor has no value yet, and would now need one.
            if first_open(self.op, further, "value"):
                return
            if self.judge(further).error is not None:
                self.draft = draft
                return
            draft = further

    def _is_walkable(self, slot: Slot) -> bool:
        # A longer dim would leave its tensor's value with open elements.
        has_value = Part(slot.part.name, "value", slot.part.nth) in self.draft
        is_int = type(content(self.draft, slot)) is int
        return is_int and not (slot.part.field == "shape" and has_value)
