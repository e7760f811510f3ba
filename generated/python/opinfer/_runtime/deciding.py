# Copied here by opgen, as support for the generated code. Do not edit.
"""Lets a caller decide a formula where it would leave a length, a dtype or a dim unknown.

A framework that traces on example sizes can do so, and then guards what it has decided.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol

from .symbolic import Cond, Dim
from .unknown import UNKNOWN


class Decider(Protocol):
    def value(self, formula: Any) -> Any:
        """The integer or the truth value of a formula, or the formula to leave it open."""

    def side(self, test: Any, then: Any, otherwise: Any) -> Any:
        """What stands for a choice that no formula can state."""

    def pass_over(self) -> None:
        """Notes a check that is unknown, and so leaves no condition."""


_decider: ContextVar[Decider | None] = ContextVar("decider", default=None)


@contextmanager
def deciding(decider: Decider | None) -> Iterator[None]:
    token = _decider.set(decider)
    try:
        yield
    finally:
        _decider.reset(token)


def decided(x: Any) -> Any:
    decider = _decider.get() if type(x) in (Dim, Cond) else None
    return x if decider is None else decider.value(x)


def passed_over() -> bool:
    if (decider := _decider.get()) is not None:
        decider.pass_over()
    return True


def chosen(test: Any, then: Any, otherwise: Any) -> Any:
    decider = _decider.get() if type(test) is Cond else None
    return UNKNOWN if decider is None else decider.side(test, then, otherwise)
