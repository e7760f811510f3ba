# Copied here by opgen, as support for the generated tests. Do not edit.
"""Hypothesis strategies for the calls of an op."""

from __future__ import annotations

from collections.abc import Callable

from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from .call import Call
from .calls import any_call, nearly_valid_call, valid_call
from .dice import TAPE_LENGTH, seeded_tape
from .model import Op

_TRIES = 60
_TAPES = st.binary(min_size=TAPE_LENGTH, max_size=TAPE_LENGTH)


def _calls(op: Op, make: Callable[[Op, bytes], Call | None]) -> st.SearchStrategy[Call]:
    @st.composite
    def calls(draw: st.DrawFn) -> Call:
        made = make(op, draw(_TAPES))
        if made is None:
            if not any(make(op, seeded_tape(seed)) for seed in range(_TRIES)):
                raise Unsatisfiable(f"{op.place()}: no such call of {op!r} could be drawn")
            reject()
        # The caller may change what it is given; what is kept must not change with it.
        own = Call(op, list(made.inputs), dict(made.attrs), made.draft)
        own.usual_outputs = made.usual_outputs
        return own

    return calls()


def valid_calls(op: Op) -> st.SearchStrategy[Call]:
    """Calls that the rule accepts, with every dim and dtype known."""
    return _calls(op, valid_call)


def nearly_valid_calls(op: Op, *, or_valid: bool = False) -> st.SearchStrategy[Call]:
    """Calls that the rule refuses, each a small step from a valid one and breaking one rule.

    With `or_valid`, a valid call stands in where no such step is found, which suits an op that
    refuses little or nothing.
    """
    if or_valid:
        return _calls(op, lambda op, tape: nearly_valid_call(op, tape) or valid_call(op, tape))
    return _calls(op, nearly_valid_call)


def any_calls(op: Op) -> st.SearchStrategy[Call]:
    """Valid calls, calls that break several rules, and calls with numbers at their limits."""
    return _calls(op, any_call)
