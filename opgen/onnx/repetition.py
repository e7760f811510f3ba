"""Any number of a loop's turns at once: the carried values are widened until they describe all.

A size is first taken to stay as it is, then to grow by a fixed step, and at last to be any number.
A pass through the body that gives back what was assumed, one turn on, proves it by induction.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, reduce
from typing import Any, NamedTuple

from opgen.onnx.node import Node
from opgen.onnx.values import (
    NonTensor,
    OptionalValue,
    Run,
    TensorSequence,
    common,
    if_any_known,
    sizes_in,
)
from opgen.runtime import symbolic
from opgen.runtime.arithmetic import maximum, minimum
from opgen.runtime.errors import ShapeError
from opgen.runtime.logic import holds, negate, select
from opgen.runtime.tensor_type import Tensor, known_count
from opgen.runtime.unknown import UNKNOWN, Unknown

# The number of turns of a body that never ends its loop.
ENDLESS: Any = object()
# No loop gets this far, and a counter that stays below it does not overflow.
_LAST_INDEX = 2**48
_MOST_GUESSES = 3


class Turn(NamedTuple):
    """What one pass through a body gives."""

    goes_on: Any
    state: list[Tensor]
    slices: list[Tensor]


class Repetition:
    last: Turn
    # After how many turns in all the body ends the loop, if it is entered.
    turns: Any

    def __init__(
        self,
        node: Node,
        turn: Callable[[Any, list[Tensor]], Turn],
        start: list[Tensor],
        done: int,
        most: Any = None,
    ) -> None:
        """`done` turns came before, and at most `most` are left."""
        self._walk, self._turn, self._start = node.walk, turn, start
        self._done, self._most = done, UNKNOWN if most is None else most
        # A name made from here on stands for another number in each turn.
        self._age = len(node.walk.anonymous)
        self._index = node.walk.anonymous.name(Unknown(done, _LAST_INDEX))
        self._state, self._hurried = start, node.hurried
        # The names of the sizes that follow no rule.
        self._free: set[Any] = set()
        # In a pass: for a size before and after it, the free name that it gets.
        self._renamed: dict[Any, dict[Any, Any]] = {}
        # The number of turns that the passes assume.
        self._assumed: Any = UNKNOWN

    def run(self, entered: Any) -> bool:
        """False if the body must fail, so that the loop cannot be entered."""
        try:
            if self._hurried:
                self._state = [self._walk.make(UNKNOWN, x.dtype) for x in self._state]
            elif self._state:
                self._widen(entered)
            with self._pass(entered, entered):
                self.last = self._turn(self._index, self._state)
                turns = self._turns(self.last.goes_on)
                self.turns = turns if self._assumed is UNKNOWN else self._assumed
        except ShapeError:
            if not holds(negate(entered)):
                raise
            return False
        return True

    @contextmanager
    def _pass(self, guard: Any, entered: Any) -> Iterator[None]:
        """What is true of every turn that runs is a fact within the block."""
        ledger, index = self._walk.ledger, self._index
        with symbolic.guard(guard), self._walk.tentative():
            facts = [entered, index < self._done + self._most, index < self._assumed]
            facts += [n >= 0 for x in self._state for n in sizes_in(x) if self._varies(n)]
            ledger.facts = ledger.facts.assume(*(f for f in facts if type(f) is symbolic.Cond))
            yield

    def _widen(self, entered: Any) -> None:
        guesses = _MOST_GUESSES
        while True:
            self._renamed, free = {}, len(self._free)
            with self._pass(UNKNOWN, entered):
                last = self._turn(self._index, self._state)
                wider = [*map(self._wider, self._start, self._state, last.state)]
                turns = self._turns(last.goes_on)
            if turns is ENDLESS or not guesses:
                turns = UNKNOWN
            is_proven = turns is self._assumed or (turns == self._assumed) is True
            if is_proven and all(a is b for a, b in zip(wider, self._state, strict=True)):
                return
            # With the number of turns known, a size may follow a rule after all.
            if is_proven or len(self._free) == free:
                self._state = wider
            if not is_proven:
                self._assumed, guesses = turns, max(guesses - 1, 0)

    def _wider(self, start: Tensor, before: Tensor, after: Tensor) -> Tensor:
        walk = self._walk
        if start is before is after:
            return start
        if type(before) is OptionalValue:
            present = after.present if type(after) is OptionalValue else None
            content = self._wider(_content(start), before.content, _content(after))
            return walk.keep(OptionalValue(content, present if present == before.present else None))
        if type(start) is TensorSequence is type(before) is type(after):
            return self._wider_sequence(start, before, after)
        ranked = type(before.dims) is type(after.dims) is tuple
        if not ranked or len(before.dims) != len(after.dims):
            return walk.make(UNKNOWN, before.dtype)
        dims, elements = tuple(map(self._wider_size, start.dims, before.dims, after.dims)), None
        if before.elements and after.elements and known_count(dims) is not None:
            if before.dtype in ("int64", "int32") and start.elements:
                elements = tuple(
                    map(self._by_rule, start.elements, before.elements, after.elements)
                )
            else:
                elements = select(UNKNOWN, before.elements, after.elements)
        return walk.make(dims, before.dtype, if_any_known(elements))

    def _wider_sequence(self, *stages: TensorSequence) -> Tensor:
        """The first items stay, and one run stands for all that follow."""
        start, before, after = stages
        at = min(start.shared_runs(before), start.shared_runs(after))
        size = self._wider_size(*(sum(n for n, _ in x.runs[at:]) for x in stages))
        items = [self._as_item(item) for x in (before, after) for _, item in x.runs[at:]]
        item = self._as_item(reduce(common, items)) if items else self._walk.opaque
        runs = [*start.runs[:at], Run(size, item)]
        return self._walk.keep(TensorSequence(runs, before.item_dtype or after.item_dtype))

    def _by_rule(self, first: Any, old: Any, new: Any) -> Any:
        """A formula of the index that fits a number before and after a turn, or UNKNOWN."""
        if (new == self._at(old, self._index + 1)) is True:
            return old
        step = new - old
        if self._varies(old) or self._varies(step):
            return UNKNOWN
        return first + step * (self._index - self._done)

    def _wider_size(self, first: Any, old: Any, new: Any) -> Any:
        is_free = old in self._free
        if not is_free and type(size := self._by_rule(first, old, new)) is not Unknown:
            return size
        # Sizes that were equal and stay so share a name.
        names = self._renamed.setdefault(old, {})
        if new not in names:
            least = int((first >= 1) is (new >= 1) is True and (not is_free or old.low > 0))
            if is_free and not names and old.low == least:
                names[new] = old
            else:
                names[new] = self._walk.anonymous.name(Unknown(least))
                self._free.add(names[new])
        return names[new]

    def _varies(self, size: Any) -> bool:
        return self._walk.anonymous.occur_in(size, self._age)

    def _at(self, scalar: Any, index: Any) -> Any:
        return symbolic.substitute(scalar, {symbolic.name_of(self._index) or "": index})

    def _turns(self, goes_on: Any) -> Any:
        """How many turns it takes until the body's condition fails."""
        if type(goes_on) is bool:
            return ENDLESS if goes_on else self._done + 1
        if type(goes_on) is not symbolic.Cond:
            return UNKNOWN
        counts = [n for part in goes_on.parts if (n := self._until_false(part)) is not ENDLESS]
        return reduce(minimum, counts) if counts else ENDLESS

    def _until_false(self, test: symbolic.Cond) -> Any:
        soonest = self._done + 1
        latest = maximum(self._done + self._most, soonest)
        if not self._varies(test):
            return select(test, latest, soonest)
        if test.kind == symbolic.EQ or type(test.args[0]) is not symbolic.Dim:
            return UNKNOWN
        core, limit = test.args
        first = self._at(core, self._done)
        step = self._at(core, self._done + 1) - first
        is_linear = (core == first + step * (self._index - self._done)) is True
        if not is_linear or self._varies(first) or self._varies(step):
            return UNKNOWN
        room = limit - first
        if test.kind == symbolic.GE or (test.kind == symbolic.NE and (step < 0) is True):
            room, step = -room, -step
        if test.kind == symbolic.NE:
            # A counter that starts beyond its end, or steps over it, never meets it.
            meets = (room >= 0) & (room % step == 0) if (step > 0) is True else UNKNOWN
            return soonest + room // step if meets is True else UNKNOWN
        if (step > 0) is True:
            return maximum(soonest + room // step + 1, soonest)
        return select(room >= 0, latest, soonest) if (step <= 0) is True else UNKNOWN

    def final_state(self, trips: Any) -> list[Tensor]:
        """The carried values after this many more turns."""

        def by_index(scalar: Any) -> Any:
            if not self._varies(scalar):
                return scalar
            # The rule is linear, and a range for the index does not bind the number of turns.
            first = self._at(scalar, self._done)
            return first + (self._at(scalar, self._done + 1) - first) * trips

        @cache
        def size(first: Any, old: Any, new: Any) -> Any:
            if old not in self._free:
                return by_index(old)
            if not self._varies(new):
                found = select(trips > 0, new, first)
            else:
                found = UNKNOWN if self._varies(step := new - old) else first + step * trips
            return self._walk.anonymous.name(Unknown(old.low) if type(found) is Unknown else found)

        def final(start: Tensor, before: Tensor, after: Tensor) -> Tensor:
            walk, dtype = self._walk, start.dtype or after.dtype
            if before is start and (isinstance(start, NonTensor) or after is start):
                return start
            if type(before) is OptionalValue:
                content = final(_content(start), before.content, _content(after))
                is_plain = type(after) is not OptionalValue
                return content if is_plain else walk.keep(OptionalValue(content, before.present))
            if type(start) is TensorSequence is type(before) is type(after):
                if len(before.runs) <= start.shared_runs(before):
                    return before
                *kept, (old, item) = before.runs
                first, new = (x.count - sum(n for n, _ in kept) for x in (start, after))
                runs = [*kept, Run(size(first, old, new), item)]
                return walk.keep(TensorSequence(runs, before.item_dtype))
            if type(before.dims) is not tuple:
                return walk.make(select(trips > 0, self._outside(after), start.dims), dtype)
            alike = type(after.dims) is tuple and len(after.dims) == len(before.dims)
            last = after.dims if alike else (UNKNOWN,) * len(before.dims)
            elements = before.elements and tuple(map(by_index, before.elements))
            return walk.make(tuple(map(size, start.dims, before.dims, last)), dtype, elements)

        return [*map(final, self._start, self._state, self.last.state)]

    def _outside(self, x: Tensor) -> Any:
        """The dims of a tensor of the body, without the names that mean nothing after it."""
        if type(x.dims) is not tuple:
            return UNKNOWN
        return tuple(UNKNOWN if self._varies(dim) else dim for dim in x.dims)

    def _as_item(self, x: Tensor) -> Tensor:
        return self._walk.make_item(self._outside(x), x.dtype)

    def items(self) -> list[Tensor]:
        """What the turns give, where its dims may differ from turn to turn."""
        return [*map(self._as_item, self.last.slices)]

    def slices(self) -> list[Tensor]:
        """The same, where all turns must give one shape."""
        name = cache(lambda dim: self._walk.anonymous.name() if self._varies(dim) else dim)
        return [
            self._walk.make(tuple(map(name, x.dims)) if type(x.dims) is tuple else UNKNOWN, x.dtype)
            for x in self.last.slices
        ]


def _content(x: Tensor) -> Tensor:
    return x.content if type(x) is OptionalValue else x
