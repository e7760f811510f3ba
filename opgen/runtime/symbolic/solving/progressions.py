"""Exact set operations on arithmetic progressions, held as ascending `range` objects.

A set of integers is a list of disjoint progressions, so its size does not depend on how many
integers it holds.
"""

from collections.abc import Iterable
from math import gcd

from ...limits import INT64_MAX, INT64_MIN

MAX_PROGRESSIONS = 50_000
_FEW = 32


class TooHard(Exception):
    """An exact answer would take more work than is allowed."""


def count(run: range) -> int:
    """`len`, which is limited to a machine word, for any range."""
    return (run[-1] - run[0]) // run.step + 1 if run else 0


def total(runs: Iterable[range]) -> int:
    return sum(map(count, runs))


def ends(runs: list[range]) -> tuple[int, int]:
    """The least and the greatest element of sorted progressions."""
    return runs[0][0], max(run[-1] for run in runs)


def is_endless(run: range) -> bool:
    """Whether only the limits of int64 end a progression."""
    at_limit = run[-1] + run.step > INT64_MAX or run[0] - run.step < INT64_MIN
    return at_limit and count(run) > 2


def nearest(runs: list[range], value: int) -> tuple[int | None, int | None]:
    """The greatest element that is at most the value, and the least that is at least it."""
    below = (part[-1] for run in runs if (part := between(run, run.start, value)))
    above = (part[0] for run in runs if (part := between(run, value, run.stop)))
    return max(below, default=None), min(above, default=None)


def between(run: range, low: int, high: int) -> range:
    """The part of a progression in `low..high`."""
    return run[
        max(-((run.start - low) // run.step), 0) : max((high - run.start) // run.step + 1, 0)
    ]


def congruent(run: range, factor: int, remainder: int, modulus: int) -> range:
    """The elements whose index `t` has `factor * t == remainder` modulo `modulus`."""
    common = gcd(factor, modulus)
    if remainder % common:
        return range(0)
    period = modulus // common
    return run[remainder // common * pow(factor // common, -1, period) % period :: period]


def overlap(a: range, b: range) -> range:
    if not a or not b or a[-1] < b[0] or b[-1] < a[0]:
        return range(0)
    return between(congruent(a, a.step, b.start - a.start, b.step), b[0], b[-1])


def _without(a: range, b: range) -> list[range]:
    shared = overlap(a, b)
    if not shared:
        return [a]
    inner = between(a, shared[0], shared[-1])
    period, gaps = shared.step // a.step, count(shared) - 1
    if min(period, gaps) > MAX_PROGRESSIONS:
        raise TooHard
    if gaps < period:
        middle = [inner[i * period + 1 : (i + 1) * period] for i in range(gaps)]
    else:
        middle = [inner[i::period] for i in range(1, period)]
    outer = [between(a, a[0], shared[0] - 1), between(a, shared[-1] + 1, a[-1])]
    return [run for run in (*outer, *middle) if run]


def difference(runs: list[range], removed: list[range]) -> list[range]:
    for other in removed:
        runs = [rest for run in runs for rest in _without(run, other)]
        if len(runs) > MAX_PROGRESSIONS // 20:
            raise TooHard
    return runs


def union(runs: Iterable[range]) -> list[range]:
    """Disjoint progressions with all the elements of these, which may overlap."""
    kept: list[range] = []
    points: set[int] = set()
    for run in sorted(runs, key=count, reverse=True):
        if count(run) <= _FEW:
            points.update(run)
            continue
        kept += difference([run], kept)
        if len(kept) > MAX_PROGRESSIONS // 20:
            raise TooHard
    loose = [range(x, x + 1) for x in points if not any(x in run for run in kept)]
    return joined(kept + loose)


def joined(runs: Iterable[range]) -> list[range]:
    """The same disjoint progressions, sorted, with those that continue each other made one."""
    ordered = sorted((run for run in runs if run), key=lambda run: run[0])
    if not ordered:
        return []
    first, last = ends(ordered)
    step = gcd(*(x - first for run in ordered for x in run[:2])) or 1
    if total(ordered) == (last - first) // step + 1:
        return [range(first, last + 1, step)]
    result = [ordered[0]]
    for run in ordered[1:]:
        before = result[-1]
        gap = run[0] - before[-1]
        if gap > 0 and all(count(side) == 1 or side.step == gap for side in (before, run)):
            result[-1] = range(before[0], run[-1] + 1, gap)
        else:
            result.append(run)
    return result
