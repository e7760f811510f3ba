"""An exact set of integers that may be endless, and its plain description."""

import heapq
import html
import operator
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from math import lcm
from numbers import Integral

from ...limits import INT64_MAX, INT64_MIN
from ..solving.progressions import between, count, ends, is_endless, joined, nearest, overlap, total

_MAX_PARTS = 12


class IntegerSet:
    """Supports `in`, iteration in ascending order, `len` when finite, and `==` with a set."""

    __slots__ = ("_runs",)

    def __init__(self, runs: Iterable[range] = ()) -> None:
        self._runs = joined(runs)

    @property
    def is_finite(self) -> bool:
        """False if the set goes on for as long as int64 does."""
        return not any(map(is_endless, self._runs))

    @property
    def min(self) -> int | None:
        """The least value. None if the set is empty, or endless downwards."""
        is_open = any(is_endless(run) and run[0] - run.step < INT64_MIN for run in self._runs)
        return None if is_open or not self else ends(self._runs)[0]

    @property
    def max(self) -> int | None:
        """The greatest value. None if the set is empty, or endless upwards."""
        is_open = any(is_endless(run) and run[-1] + run.step > INT64_MAX for run in self._runs)
        return None if is_open or not self else ends(self._runs)[1]

    def nearest(self, value: int) -> tuple[int | None, int | None]:
        """The closest values at or below this one and at or above it, or None for either."""
        return nearest(self._runs, operator.index(value))

    def __contains__(self, value: object) -> bool:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return isinstance(value, Integral) and any(int(value) in run for run in self._runs)

    def __iter__(self) -> Iterator[int]:
        return iter(heapq.merge(*self._runs))

    def __bool__(self) -> bool:
        return bool(self._runs)

    def __len__(self) -> int:
        if not self.is_finite:
            # Not a TypeError: `list` would ignore that, and fill the memory.
            raise OverflowError(f"the set {self!r} is endless")
        return total(self._runs)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, range):
            other = IntegerSet([other if other.step > 0 else other[::-1]])
        if isinstance(other, IntegerSet):
            shared = total(overlap(a, b) for a in self._runs for b in other._runs)
            return shared == total(self._runs) == total(other._runs)
        if isinstance(other, Set):
            return len(other) == total(self._runs) and all(value in self for value in other)
        return NotImplemented

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"{{{self}}}" if self else "{}"

    def _repr_html_(self) -> str:
        return f"<code>{html.escape(repr(self))}</code>"

    def __str__(self) -> str:
        parts: list[str] = []
        runs = self._runs
        while runs and len(parts) < _MAX_PARTS:
            run = _leading_run(runs)
            parts.append(_describe(run))
            runs = joined(between(rest, run[-1] + 1, rest[-1]) for rest in runs)
            if runs and len(parts) >= 4 and all(map(is_endless, runs)):
                period, start = _period(runs), run[-1] + 1
                if self._repeats(runs, start, period):
                    return f"{', '.join(parts)}, ... (repeating every {period})"
            if len(parts) == 3 and self.is_finite and (ending := self._periodic_end(runs, run[-1])):
                return f"{', '.join(parts)}, ..., {ending}"
        if runs and self.is_finite:
            parts.append(f"..., {max(run[-1] for run in runs)} ({len(self)} values)")
        elif runs and (tail := max(runs, key=count)).step == 1:
            parts.append(f"... (in the end all, from {tail[0]} on)")
        elif runs:
            parts.append(f"... (in the end repeating every {_period(runs)})")
        return ", ".join(parts) or "none"

    def continued(self, limit: int) -> "IntegerSet":
        """The set in which the progressions that a limit cuts off go on."""
        return IntegerSet(
            range(run.start, INT64_MAX + 1, run.step)
            if run[-1] + run.step > limit and count(run) > _MAX_PARTS
            else run
            for run in self._runs
        )

    def _periodic_end(self, runs: list[range], shown: int) -> str | None:
        """The last value, if the many `runs` after `shown` only repeat what came before them."""
        period = lcm(*(run.step for run in runs if count(run) > 1))
        if not runs or min(map(count, runs)) <= _MAX_PARTS:
            return None
        last = ends(runs)[1]
        earlier = IntegerSet(between(r, shown + 1 - period, last - period) for r in self._runs)
        moved = IntegerSet(range(r.start - period, r.stop - period, r.step) for r in runs)
        return f"{last} (repeating every {period})" if earlier == moved else None

    def _repeats(self, runs: list[range], start: int, period: int) -> bool:
        """Whether `runs`, the part from `start` on, only repeat the period before it."""
        earlier = IntegerSet(between(run, start - period, INT64_MAX - period) for run in self._runs)
        return earlier == IntegerSet(range(r.start - period, r.stop - period, r.step) for r in runs)


def _period(runs: list[range]) -> int:
    return lcm(*(run.step for run in runs if is_endless(run)))


def _leading_run(runs: list[range]) -> range:
    """The longest progression that the set begins with, or its first element if that is short."""
    first, *second = islice(heapq.merge(*runs), 2)
    last = max(run[-1] for run in runs)
    guess = range(first, last + 1, second[0] - first if second else 1)
    good, bad = 1 if runs[1:] else count(guess), count(guess) + 1
    while bad - good > 1:
        size = min(2 * good, (good + bad) // 2)
        head = guess[:size]
        present = total(between(run, first, head[-1]) for run in runs)
        if present == size == total(overlap(run, head) for run in runs):
            good = size
        else:
            bad = size
    if guess.step > 1 and any(guess[good - 1] + 1 in run for run in runs):
        good -= 1
    return guess[: good if good > (2 if guess.step == 1 else 5) else 1]


def _describe(run: range) -> str:
    head = ", ".join(map(str, run[:3]))
    if is_endless(run):
        if run[0] - run.step >= INT64_MIN:
            return f"{head}, ..."
        if run[-1] + run.step <= INT64_MAX:
            return f"..., {', '.join(map(str, run[-3:]))}"
        return f"..., {', '.join(map(str, between(run, -run.step, 2 * run.step)[:3]))}, ..."
    if count(run) == 1:
        return head
    return f"{run[0]}..{run[-1]}" if run.step == 1 else f"{head}, ..., {run[-1]}"
