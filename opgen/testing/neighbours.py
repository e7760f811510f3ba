"""Walks round a valid call, to the calls one step away on either side of the rule.

Random draws seldom land where a bound is off by one or is missing. So each number is put at the
places where rules usually have an edge, and the rest of the call is mended to go with it.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .breaking import completed, other_choices, other_lengths, rule_broken
from .candidates import Candidates, fixed_choices, hinted, is_list
from .choices import Choices, in_turn
from .draft import Draft, Part, Slot, changed, content, items, parts
from .drawing import Search, numeric_slots
from .model import Check, Op
from .runtime import BITS, UNKNOWN, f32
from .thresholds import has_thresholds, thresholds
from .tracing import Verdict, tracer_of

_FARTHEST = 8
_LARGEST = 4096
_OBSTACLES = 2
_EDGES = 2


class Walk:
    """Remembers its steps, so that it takes each from only a few of the calls that it is given."""

    def __init__(self, op: Op) -> None:
        self.op = op
        self.choose = in_turn()
        self._run = tracer_of(op).run
        self._fits = Search(op, self.choose).candidates.fits
        self._taken = Counter[Any]()
        # Where there are more rules, a step has more ways to turn out.
        self._repeats = 1 + len(set(tracer_of(op).checks)) // 8

    def switched(self, valid: Draft) -> Iterator[Draft]:
        """With each other value of an attribute that has few."""
        # An attribute often matters only if some input is there.
        mode = tuple(valid[Part(input.name, "count")] for input in self.op.inputs)
        for attr in self.op.attrs:
            part = Part(attr.name, "attr")
            is_few = attr.kind in ("bool", "layout", "str") and not hinted(self.op, part)[1]
            choices = fixed_choices(self.op, attr) if is_few and not is_list(attr) else None
            for choice in choices or ():
                if choice != valid.get(part, attr.default) and self._is_due(part, choice, mode):
                    draft, mending = {**valid, part: choice}, _Mending(self.op, self.choose)
                    if self._run(draft).error is None:
                        yield draft
                    elif mending.mend(Slot(part), draft):
                        yield mending.draft
                    else:
                        # The kernel may take the choice with outputs that the spec refuses it.
                        yield from (draft | count for count in self._output_counts() or [{}])

    def around(self, valid: Draft) -> Iterator[Draft]:
        op, choose = self.op, self.choose
        steps: list[tuple[Slot, Draft | None]] = [(slot, None) for slot in numeric_slots(op, valid)]
        steps += [*other_lengths(op, valid, choose), *other_choices(op, valid, choose)]
        # A list may have an item for each axis or for each side of one, and for some axes or all.
        # One item may stand for all.
        for part in parts(op, valid, "attr"):
            if type(old := valid[part]) is tuple and not hinted(op, part)[1]:
                lists = old * 2, old[:2] + old, old[:1]
                steps += [(Slot(part), {**valid, part: new}) for new in lists if new != old]
        for slot, draft in choose.mixed(steps):
            if draft is not None:
                new = draft[slot.part]
                yield from self._outcomes(
                    len(new) if type(new) is tuple else repr(new), slot, draft
                )
                continue
            for number, name in self._numbers(valid, slot).items():
                if number != content(valid, slot) and self._fits(valid, slot, number):
                    place = slot.at if slot.part.field == "shape" else bool(slot.at)
                    yield from self._outcomes((place, name), slot, changed(valid, slot, number))

    def retyped(self, valid: Draft) -> Iterator[Draft]:
        """With each valid pair of a `dtype` attribute and a number of outputs."""
        names = [attr.name for attr in self.op.attrs if attr.kind == "dtype"]
        for dtype, name, count in itertools.product(BITS, names, self._output_counts()):
            draft = valid | {Part(name, "attr"): dtype} | count
            if self._run(draft).error is None and self._is_due(name, dtype, *count.values()):
                yield draft

    def _output_counts(self) -> list[Draft]:
        counts = next((a.choices for a in self.op.attrs if a.name == "output_count"), None)
        return [{Part("output_count", "attr"): count} for count in counts or ()]

    def least(self, valid: Draft) -> Iterator[Draft]:
        """With 1 for each dim and attribute, and 0 for each element."""
        least = valid
        for slot in reversed(numeric_slots(self.op, valid)):
            if type(content(valid, slot)) is int:
                least = changed(least, slot, int(slot.part.field != "value"))
        yield completed(Search(self.op, self.choose), least)

    def unusual(self, valid: Draft) -> Iterator[Draft]:
        """With each number that `sample` lists, and with floats whose products must be rounded."""
        for slot, old in (*items(self.op, valid, "attr"), *items(self.op, valid, "value")):
            each, whole = hinted(self.op, slot.part)
            dtype = valid.get(slot.part._replace(field="dtype"), "float32")
            is_free = type(old) is float and not whole and dtype in ("float32", "float64")
            others = each or ([f32(old * 1.1)] if is_free else [])
            for nth, new in enumerate(others if type(old) in (int, float) else ()):
                if new != old and self._is_due(slot.part, nth):
                    yield changed(valid, slot, new)

    def filled(self, valid: Draft) -> Iterator[Draft]:
        """With other dims for its 0s, if that is refused. A wrong check may pass only 0."""
        slots = (slot for slot in numeric_slots(self.op, valid) if slot.part.field == "shape")
        zeros = [slot for slot in slots if content(valid, slot) == 0]
        for size in (1, 6) if zeros else ():
            draft = valid
            for slot in zeros:
                draft = changed(draft, slot, size)
            if self._run(draft).error is not None:
                yield completed(Search(self.op, self.choose), draft)

    def far_from(self, valid: Draft) -> Iterator[Draft]:
        """With an integer on either side of each large threshold."""
        for slot in numeric_slots(self.op, valid) if has_thresholds(self.op) else ():
            is_int = type(content(valid, slot)) is int
            place = slot.at if slot.part.field == "shape" else None
            for change, numbers in thresholds(self.op, valid, slot) if is_int else ():
                for side, number in enumerate(numbers):
                    if self._fits(valid, slot, number):
                        draft = changed(valid, slot, number)
                        yield from self._outcomes((place, change, side), slot, draft)

    def _is_due(self, *step: Any) -> bool:
        self._taken[step] += 1
        return self._taken[step] <= self._repeats

    def _numbers(self, valid: Draft, slot: Slot) -> dict[Any, Any]:
        """Each with a name for the step, which is the same from any call."""
        start = content(valid, slot)
        if type(start) is float:
            stated = (c for c in self.op.constants if type(c) is float)
            return {number: number for number in (1.0, 0.0, -1.0, 0.5, 2.5, *stated)}
        found: dict[int, Any] = {}
        for step in (-1, 1):
            last, broken = start, list[Any]()
            for number in range(start + step, start + step * (_FARTHEST + 1), step):
                if not self._fits(valid, slot, number):
                    break
                verdict = self._run(changed(valid, slot, number))
                if verdict.error is None:
                    last = last if broken else number
                elif (rule := rule_broken(verdict)) not in broken:
                    # One rule may hide the edge of another, as a dim that is not 1 hides that of
                    # an axis to squeeze.
                    found[number] = "past the edge", step, len(broken)
                    broken.append(rule)
                    if slot.part.field == "shape" or len(broken) == _EDGES:
                        break
            found[last] = "farthest", step
        stated = (c for c in self.op.constants if type(c) is int and abs(c) <= _LARGEST)
        near = [c + step for c in stated for step in (0, 1)] if slot.part.field == "attr" else []
        return found | {number: number for number in (1, 0, -1, *near[:_FARTHEST])}

    def _outcomes(self, name: Any, slot: Slot, draft: Draft) -> Iterator[Draft]:
        """The step as it is, then with the rest mended, and with all mended but one check."""
        verdict = self._run(draft)
        if not self._is_due(slot.part, name, verdict.error and rule_broken(verdict)):
            return
        yield (whole := completed(Search(self.op, self.choose), draft))
        if (verdict := self._run(whole)).error is None:
            return
        mending, obstacles = _Mending(self.op, self.choose), []
        if mending.mend(slot, whole):
            yield mending.draft
        else:
            obstacles = mending.obstacles()[:_OBSTACLES]
        for check in filter(None, dict.fromkeys([verdict.check, *obstacles])):
            mending = _Mending(self.op, self.choose, check)
            if self._run(whole, check).error is not None and mending.mend(slot, whole):
                yield mending.draft


def redrawn(op: Op, valid: Draft, choose: Choices) -> Draft | None:
    """With other numbers throughout."""
    search = Search(op, choose)
    if not choose.chance(0.45):
        search.candidates = _Roomy(op, choose, empty=False)
    # Values go first, as they lose their length with their dims.
    for slot in reversed(numeric_slots(op, valid)):
        valid = changed(valid, slot, UNKNOWN)
    return search.draft if search.adopt(valid) and search.fill() else None


class _Roomy(Candidates):
    """Numbers on which formulas that differ seldom agree: no 1s, and dims larger than strides."""

    def proposal(self, draft: Draft, slot: Slot) -> Any:
        kind = None if self.listed(draft, slot) else self.kind(draft, slot)
        if kind == "int":
            number = self.choose.pick((2, 2, 3, 3, 4))
            return number if self.fits(draft, slot, number) else 1
        if kind == "dim":
            return self.affordable(draft, slot, self.choose.pick((3, 5, 7, 7, 8, 11)))
        return super().proposal(draft, slot)

    def others(self, draft: Draft, slot: Slot, refusal: str) -> Iterator[Any]:
        """0 comes last, since it is a multiple of everything."""
        passed_over = []
        for other in super().others(draft, slot, refusal):
            if type(other) is int and other == 0:
                passed_over = [other]
            else:
                yield other
        yield from passed_over


class _Mending(Search):
    def __init__(self, op: Op, choose: Choices, waived: Check | None = None) -> None:
        super().__init__(op, choose, waived=waived)
        self._depths: dict[Check, int] = {}

    def judge(self, draft: Draft) -> Verdict:
        verdict = super().judge(draft)
        if verdict.check:
            self._depths[verdict.check] = len(verdict.reached)
        return verdict

    def mend(self, slot: Slot, draft: Draft) -> bool:
        self.candidates.falls_back_on_zero = repr(content(draft, slot)) == "0"
        return self.reopen(draft, {slot}) and self.fill(pinned=slot, dead_ends=3)

    def obstacles(self) -> list[Check]:
        """The checks that have refused an attempt, from the last in the rule to the first."""
        return sorted(self._depths, key=self._depths.__getitem__, reverse=True)
