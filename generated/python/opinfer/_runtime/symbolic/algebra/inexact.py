# Copied here by opgen, as support for the generated code. Do not edit.
"""Names sizes such as `floor(H * 0.1)` and `2**n`, which no integer formula gives.

They are unknown unless a caller asks for such names, because it can compute them itself.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from ...unknown import UNKNOWN, Unknown
from ..terms import polynomial as poly
from ..terms.names import symbol
from ..terms.nodes import Dim, Real
from .ledger import current_facts

# With a factor of this size, no product of dims overflows a double.
_MOST = 2.0**64


class Rounding(NamedTuple):
    """`to_integer(size * factor)`, or the same with `/`. It rises or falls with the size."""

    to_integer: Callable[[Any], Any]
    size: Dim
    operator: str
    factor: float

    def at(self, size: Any) -> Any:
        return self.to_integer(size * self.factor if self.operator == "*" else size / self.factor)


class Rising(NamedTuple):
    """`function(*constants, size)`. It goes unused where the size is negative."""

    function: str
    constants: tuple[int, ...]
    size: Dim
    low: int
    high: int


_RISING: dict[str, Callable[..., int]] = {
    "pow": pow,
    "isqrt": math.isqrt,
    "bit_length": int.bit_length,
}
_named: ContextVar[dict[str, Any] | None] = ContextVar("roundings", default=None)


@contextmanager
def naming_roundings() -> Iterator[dict[str, Rounding | Rising]]:
    """Gives what each name stands for that the calls inside make."""
    named: dict[str, Rounding | Rising] = {}
    token = _named.set(named)
    try:
        yield named
    finally:
        _named.reset(token)


class _Scaled(Unknown):
    """An unknown float, which becomes a name if it is rounded and nothing else."""

    __slots__ = ("_named", "_parts")

    def __init__(self, named: dict[str, Rounding], *parts: Any) -> None:
        super().__init__()
        self._named, self._parts = named, parts

    def _rounded(self, to_integer: Callable[[Any], Any]) -> Any:
        it = Rounding(to_integer, *self._parts)
        low, high = sorted((it.at(it.size.low), it.at(it.size.high)))
        name = f"{to_integer.__name__}(({it.size}) {it.operator} {it.factor!r})"
        self._named[name] = it
        return low if low == high else symbol(name, low, high)

    def __floor__(self) -> Any:  # type: ignore[override]
        return self._rounded(math.floor)

    def __ceil__(self) -> Any:  # type: ignore[override]
        return self._rounded(math.ceil)

    def __trunc__(self) -> Any:  # type: ignore[override]
        return self._rounded(math.trunc)

    def __round__(self) -> Any:  # type: ignore[override]
        return self._rounded(round)


def scaled(a: Any, operator: str, b: Any) -> Any:
    """`a * b` or `a / b`, where the result is no exact ratio."""
    named = _named.get()
    size, factor = (b, a) if operator == "*" and type(a) is float else (a, b)
    if type(size) is Real and not size.rounded and poly.is_constant(size.bottom, 1):
        size = size.top
    if named is None or type(size) is not Dim or type(factor) is not float:
        return UNKNOWN
    is_finite = 1 / _MOST < abs(factor) < _MOST and max(size.high, -size.low) < 2**512
    return _Scaled(named, size, operator, factor) if is_finite else UNKNOWN


def rising(function: str, *arguments: Any, most: int = 2**512) -> Any:
    """A function that never falls, of a size in `0..most`, which is the last argument."""
    named, (*constants, size) = _named.get(), arguments
    if named is None or type(size) is not Dim or (span := current_facts().span(size))[1] > 2**512:
        return UNKNOWN
    low, high = (_RISING[function](*constants, min(max(end, 0), most)) for end in span)
    # The range depends on the branch, and one name has one range.
    name = f"{function}({', '.join(map(str, arguments))})"
    it = Rising(function, tuple(constants), size, low, high)
    while named.setdefault(name, it)[-2:] != (low, high):
        name += "_"
    return low if low == high else symbol(name, low, high)
