"""An exact set of integers that may be endless, and its plain description."""

import heapq
import html
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from math import lcm
from numbers import Integral

from ...limits import INT64_MAX, INT64_MIN
from ..solving.progressions import between, count, joined, overlap, total

_MAX_PARTS = 12


def _is_endless(run: range) -> bool:
    """Whether only the limits of int64 end a progression."""
    ends = (run[-1] + run.step > INT64_MAX, run[0] - run.step < INT64_MIN)
    return count(run) > 2 and any(ends)


class IntegerSet:
    """Supports `in`, iteration in ascending order, `len` when finite, and `==` with a set."""

    __slots__ = ("_runs",)

    def __init__(self, runs: Iterable[range] = ()) -> None:
        self._runs = joined(runs)

    @property
    def is_finite(self) -> bool:
        """False if the set goes on for as long as int64 does."""
        return not any(map(_is_endless, self._runs))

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
            if runs and len(parts) >= 4 and all(map(_is_endless, runs)):
                period, start = _period(runs), run[-1] + 1
                if self._repeats(runs, start, period):
                    return f"{', '.join(parts)}, ... (repeating every {period})"
        if runs and self.is_finite:
            parts.append(f"..., {max(run[-1] for run in runs)} ({len(self)} values)")
        elif runs:
            parts.append(f"... (in the end repeating every {_period(runs)})")
        return ", ".join(parts) or "none"

    def _repeats(self, runs: list[range], start: int, period: int) -> bool:
        """Whether `runs`, the part from `start` on, only repeat the period before it."""
        earlier = IntegerSet(between(run, start - period, INT64_MAX - period) for run in self._runs)
        return earlier == IntegerSet(range(r.start - period, r.stop - period, r.step) for r in runs)


def _period(runs: list[range]) -> int:
    return lcm(*(run.step for run in runs if _is_endless(run)))


def _leading_run(runs: list[range]) -> range:
    """The longest progression that the set begins with, or its first element if that is short."""
    first, *second = islice(heapq.merge(*runs), 2)
    last = max(run[-1] for run in runs)
    guess = range(first, last + 1, second[0] - first if second else 1)
    good, bad = 1, count(guess) + 1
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
    if _is_endless(run):
        if run[0] - run.step >= INT64_MIN:
            return f"{head}, ..."
        if run[-1] + run.step <= INT64_MAX:
            return f"..., {', '.join(map(str, run[-3:]))}"
        return f"..., {', '.join(map(str, between(run, -run.step, 2 * run.step)[:3]))}, ..."
    if count(run) == 1:
        return head
    return f"{run[0]}..{run[-1]}" if run.step == 1 else f"{head}, ..., {run[-1]}"
