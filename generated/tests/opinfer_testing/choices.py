# Copied here by opgen, as support for the generated tests. Do not edit.
"""How a call's choices are put to hypothesis. Nothing else in the tests is random."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

T = TypeVar("T")

SETTINGS = settings(
    settings.get_profile("default"),
    deadline=None,
    # Drawing is the larger part of the work, and a test of its own counts the draws that fail.
    suppress_health_check=list(HealthCheck),
    # A report tells failures apart by their kind, which hypothesis cannot see.
    report_multiple_bugs=False,
    phases=[Phase.reuse, Phase.generate, Phase.shrink],
    print_blob=False,
)
# Into a wider range hypothesis mixes the constants of whichever modules happen to be imported.
_WIDEST = 100
_ODDS = 20
_GOLDEN = 0.618


class Choices:
    """`index(n)` chooses a number below `n`. The simplest way is always at 0."""

    def __init__(self, index: Callable[[int], int]) -> None:
        self.index = index

    def pick(self, options: Sequence[T]) -> T:
        width = min(len(options), _WIDEST)
        return options[self.index(width) * len(options) // width]

    def chance(self, probability: float) -> bool:
        return self.index(_ODDS) >= _ODDS * (1 - probability)

    def mixed(self, options: Iterable[T]) -> list[T]:
        """In their order, or from one of them on with neighbours far apart. It takes one choice."""
        items = list(options)
        if not items or not (start := self.pick(range(len(items)))):
            return items
        order = sorted(range(len(items)), key=lambda at: (at - start) * _GOLDEN % 1)
        return [items[at] for at in order]

    def once(self) -> Choices:
        """One choice that answers all of a search's, so that its length shifts no later choice."""
        chosen = self.index(_WIDEST)
        return Choices(lambda count: chosen % count)


def choices() -> st.SearchStrategy[Choices]:
    # With a strategy for each choice, most of a run would go to near copies of a few calls.
    return st.randoms(use_true_random=False).map(lambda drawn: Choices(drawn.randrange))


def in_turn() -> Choices:
    """For the walks, which leave nothing to chance: each list of options is gone round."""
    turns = Counter[int]()

    def index(count: int) -> int:
        turns[count] += 1
        # The stride is a prime above every count, and so misses no option.
        return turns[count] * 127 % count

    return Choices(index)


class _Enough(BaseException):
    """Hypothesis would take an Exception for a failure."""


def sample(
    strategy: st.SearchStrategy[T],
    count: int,
    run: int = 0,
    until: Callable[[list[T]], bool] = lambda _: False,
) -> list[T]:
    """What hypothesis draws for a test of `count` examples with the seed `run`."""
    found: list[T] = []

    @settings(SETTINGS, max_examples=count, phases=[Phase.generate], database=None)
    @seed(run)
    @given(strategy)
    def note(drawn: T) -> None:
        found.append(drawn)
        if until(found):
            raise _Enough

    with contextlib.suppress(_Enough):
        note()
    return found
