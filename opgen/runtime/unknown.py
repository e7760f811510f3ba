"""The value of a formula that cannot be known yet.

`UNKNOWN` stands for a number, a truth value, a string or a whole sequence. Operators absorb it,
so a formula needs no second version for dynamic shapes. Using it as a truth value raises, which
turns a forgotten case into a loud fault where it would otherwise be a wrong shape.
"""

from typing import Any, NoReturn


class Partial:
    """Base of the values that are unknown or symbolic."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{self!r} is neither true nor false yet")


class Unknown(Partial):
    """An unknown value.

    Each instance other than `UNKNOWN` is one dim, which equals itself and has bounds. So a function
    may return such an argument only where its result is that very number.
    """

    __slots__ = ("high", "low")

    def __init__(self, low: Any = 0, high: Any = None) -> None:
        self.low = low
        self.high = high

    def __repr__(self) -> str:
        return "?"

    def __reduce__(self) -> Any:
        # Generated code tells the plain unknown by identity, so a copy must be the same object.
        return "UNKNOWN" if self is UNKNOWN else (Unknown, (self.low, self.high))

    def _absorb(self, other: object = None) -> Any:
        return UNKNOWN

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = _absorb
    __rfloordiv__ = __rtruediv__ = __rmod__ = __getitem__ = _absorb
    __neg__ = __abs__ = __invert__ = __floor__ = __ceil__ = __trunc__ = __round__ = _absorb

    def _true_of_itself(self, other: object) -> Any:
        return True if self is other is not UNKNOWN else UNKNOWN

    def _false_of_itself(self, other: object) -> Any:
        return False if self is other is not UNKNOWN else UNKNOWN

    __le__ = __ge__ = __eq__ = _true_of_itself
    __lt__ = __gt__ = __ne__ = _false_of_itself
    __hash__ = object.__hash__

    def __iter__(self) -> NoReturn:
        # Without this, __getitem__ would make iteration endless.
        raise TypeError("a sequence of unknown length cannot be iterated")

    def __floordiv__(self, other: object) -> Any:
        if isinstance(other, int | float) and other == 0:
            raise ZeroDivisionError
        return UNKNOWN

    __truediv__ = __mod__ = __floordiv__

    def __and__(self, other: object) -> Any:
        return False if other is False else UNKNOWN

    __rand__ = __and__

    def __or__(self, other: object) -> Any:
        return True if other is True else UNKNOWN

    __ror__ = __or__


UNKNOWN = Unknown()
