# Copied here by opgen, as support for the generated tests. Do not edit.
"""Hypothesis strategies for the calls of an op."""

from __future__ import annotations

import itertools
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from hypothesis import strategies as st

from .breaking import changes, draw_nearly_valid, numeric_extremes
from .call import Call
from .choices import Choices, choices, sample
from .draft import Draft, Part
from .drawing import Search, draw_valid
from .families import shared
from .model import Op
from .tracing import tracer_of

# As many as the quick profile draws, which makes them the same calls.
QUICK = 32
_REMEMBERED = 512
_MASK_LENGTH = 23

Make = Callable[[Op, Choices], Call | None]


def valid_calls(op: Op) -> st.SearchStrategy[Call]:
    """Calls that the rule accepts, with every dim and dtype known."""
    return _attempts(op, _valid).filter(bool)


def nearly_valid_calls(op: Op, *, or_valid: bool = False) -> st.SearchStrategy[Call]:
    """Calls that the rule refuses, each a small step from a valid one and breaking one rule.

    With `or_valid`, a valid call stands in where no such step is found, which suits an op that
    refuses little or nothing.
    """
    calls = _attempts(op, _nearly_valid)
    return calls.filter(lambda call: call and (or_valid or call.refusal() is not None))


def any_calls(op: Op) -> st.SearchStrategy[Call]:
    """Valid calls, calls that break several rules, and calls with numbers at their limits."""
    return _attempts(op, _any).filter(bool)


def masks() -> st.SearchStrategy[tuple[int, ...]]:
    """A digit for each part of a call in turn. The higher it is, the sooner the part is hidden."""
    return choices().map(lambda choose: tuple(choose.index(10) for _ in range(_MASK_LENGTH)))


def valid_draws(op: Op) -> Iterator[Call | None]:
    """Without end, and always the same. None stands for a draw that found no valid call."""
    for run in itertools.count():
        yield from sample(_attempts(op, _valid), QUICK, run)


def _valid(op: Op, choose: Choices) -> Call | None:
    if (draft := draw_valid(op, choose)) is None:
        return None
    # This lets hypothesis leave an optional thing out last, when that upsets no later choice.
    omissions: Draft = {Part(x.name, "count"): 0 for x in op.inputs if x.optional}
    omissions |= {Part(attr.name, "attr"): None for attr in op.attrs if not attr.required}
    for part, nothing in omissions.items():
        if not choose.chance(0.95) and tracer_of(op).run({**draft, part: nothing}).error is None:
            draft = {**draft, part: nothing}
    for name in op.numbers:
        dtype, is_wanted = choose.pick(("float64", "int64", "bool")), choose.chance(0.2)
        changes_ = {"number": True, "shape": (), "dtype": dtype}
        other = {part: it for part, it in draft.items() if part != Part(name, "value")}
        search = Search(op, choose.once())
        if is_wanted and search.adopt(other | {Part(name, f): it for f, it in changes_.items()}):
            draft = search.draft if search.fill_once() else draft
    return Call.of(op, draft)


def _nearly_valid(op: Op, choose: Choices) -> Call | None:
    valid = _valid(op, choose)
    draft = valid and draw_nearly_valid(op, valid.draft, choose)
    return refused_near(valid, Call.of(op, draft)) if valid and draft else valid


def _any(op: Op, choose: Choices) -> Call | None:
    if (valid := _valid(op, choose)) is None:
        return None
    draft = valid.draft
    # The number of choices is fixed, or hypothesis would take a huge dim for simpler than a change.
    is_extreme, extremes = choose.chance(0.4), choose.once()
    for odds in (0.8, 0.3, 0.3):
        is_changed, way, place = choose.chance(odds), choose.once(), choose.pick(range(1, 8))
        if near := list(itertools.islice(changes(op, draft, way), place * is_changed)):
            draft = near[-1][1]
    return Call.of(op, numeric_extremes(op, draft, extremes) if is_extreme else draft)


def refused_near(valid: Call, refused: Call) -> Call:
    try:
        own = tracer_of(valid.op).output_count(refused.draft)
        refused.usual_outputs = own or len(valid.infer())
    except Exception:
        refused.usual_outputs = None
    return refused


class _Made(NamedTuple):
    # Of each choice, the number of options and the one that was taken.
    path: list[tuple[int, int]]
    call: Call | None


@shared
def _memory(op: Op) -> dict[Make, deque[_Made]]:
    return defaultdict(lambda: deque(maxlen=_REMEMBERED))


def _attempts(op: Op, make: Make) -> st.SearchStrategy[Any]:
    """Tests with one seed make the same choices, so only the first has to run the rule."""

    def attempt(choose: Choices) -> Call | None:
        memory = _memory(op)[make]
        path: list[tuple[int, int]] = []
        alike = list(memory)
        while alike and len(alike[0].path) > (at := len(path)):
            count = alike[0].path[at][0]
            path.append((count, choose.index(count)))
            alike = [made for made in alike if made.path[at] == path[at]]
        if alike:
            call = alike[0].call
        else:
            taken = iter(path.copy())

            def index(count: int) -> int:
                if (choice := next(taken, None)) is None:
                    path.append(choice := (count, choose.index(count)))
                return choice[1]

            memory.append(_Made(path, call := make(op, Choices(index))))
        return call and call.to(op)

    return choices().map(attempt)
