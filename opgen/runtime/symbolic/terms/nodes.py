"""The symbolic values: integers, truth values and floats that are formulas of names.

Every node is immutable and interned, so `a is b` is structural equality and `==` is free to be
a three-valued comparison. Each has a `key` that orders nodes by structure alone, which keeps
printed formulas the same from run to run.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, ClassVar, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from ...unknown import Partial

# No tensor that holds anything has a dim this large.
FAR = 2**48
MAX_SIZE = 400
MAX_DEPTH = 24
MEMO_SIZE = 8192
_HUGE = 2**2048

# The kinds of atom, in the order in which a sum lists them.
NAME, DIV, QUOTIENT, MIN, MAX, SELECT, SINGLE = range(7)
# The kinds of condition. Negation flips the lowest bit.
EQ, NE, LE, GE, AND, OR = range(6)

_Node = TypeVar("_Node")
_table: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_lock = RLock()


class TooLarge(Exception):
    """A formula has outgrown the size cap. Operators answer `UNKNOWN` instead."""


def intern(identity: Hashable, make: Callable[..., _Node], *args: Any) -> _Node:
    """The one live node with this identity, made by `make(*args)` if there is none."""
    with _lock:
        node: _Node | None = _table.get(identity)
        if node is None:
            node = _table[identity] = make(*args)
        return node


def key_of(x: Int | Cond | Atom) -> tuple[Any, ...]:
    return (2, x) if isinstance(x, int) else x.key


def size_of(x: Int | Cond) -> int:
    return 1 if isinstance(x, int) else x.size


def _measure(node: Atom | Cond, parts: tuple[Any, ...]) -> None:
    size, depth, partial = 1, 0, False
    for part in parts:
        if type(part) is int:
            size += 1
        else:
            size += part.size
            depth = max(depth, part.depth)
            partial = partial or part.partial
    if size > MAX_SIZE or depth >= MAX_DEPTH:
        raise TooLarge
    node.size, node.depth, node.partial = size, depth + 1, partial


class Atom:
    """An integer that a polynomial cannot take apart, with bounds that always hold.

    NAME      (text, parity or None, the user's sympy symbol or None)
    DIV       (a, k): a // k for a constant k > 1
    QUOTIENT  (a, b): a // b for a symbolic b. Reasoning takes it as 0 where b is 0; such an atom,
              and all that holds it, is `partial`.
    MIN, MAX  the operands
    SELECT    (condition, a, b)
    SINGLE    (a, k): the floor of a / k rounded to float32
    """

    __slots__ = ("__weakref__", "args", "depth", "high", "key", "kind", "low", "partial", "size")
    size: int
    depth: int
    partial: bool
    key: tuple[Any, ...]

    def __init__(self, kind: int, args: tuple[Any, ...], low: int, high: int, partial: bool):
        self.kind, self.args, self.low, self.high = kind, args, low, high
        if kind == NAME:
            self.size, self.depth, self.partial = 1, 0, False
            text, _, source = args
            self.key = (kind, text, low, high, "" if source is None else str(source.assumptions0))
        else:
            _measure(self, args)
            self.key = (kind, *map(key_of, args))
            self.partial |= partial

    def __reduce__(self) -> tuple[Any, ...]:
        return atom, (self.kind, self.args, self.low, self.high, self.partial)


def atom(kind: int, args: tuple[Any, ...], low: int, high: int, partial: bool = False) -> Atom:
    identity = (kind, args, low, high) if kind == NAME else (kind, args)
    return intern(identity, Atom, kind, args, low, high, partial)


class Symbolic(Partial):
    """A number or truth value that is a formula of names.

    The layers that know how give it Python's operators (`algebra/operators.py`) and its `repr`
    (`display/layout.py`).
    """

    __slots__ = ("__weakref__",)
    __hash__ = object.__hash__
    # Keeps numpy's scalars from wrapping a formula in an array.
    __array_ufunc__ = None
    __eq__: ClassVar[Callable[[Any, Any], Any]]
    __ne__: ClassVar[Callable[[Any, Any], Any]]
    __ge__: ClassVar[Callable[[Any, Any], Any]]
    __le__: ClassVar[Callable[[Any, Any], Any]]


class Dim(Symbolic):
    """A symbolic integer: a constant plus integer multiples of products of atoms.

    `low` and `high` come from plain interval arithmetic; `Facts.span` gives tighter bounds.
    """

    __slots__ = (
        *("_key", "_monomials", "atom", "const", "depth"),
        *("high", "low", "partial", "size", "terms"),
    )

    def __init__(self, const: int, terms: Terms) -> None:
        self.const, self.terms = const, terms
        low = high = const
        size, depth, partial = 1 if const else 0, 0, False
        for monomial, factor in terms:
            least = most = 1
            for part in monomial:
                if least >= 0 and part.low >= 0:
                    least, most = least * part.low, most * part.high
                else:
                    least, most = times(least, most, part.low, part.high)
                size += part.size
                if part.depth > depth:
                    depth = part.depth
                partial = partial or part.partial
            if factor != 1:
                size += 1
            low += factor * (least if factor > 0 else most)
            high += factor * (most if factor > 0 else least)
        if size > MAX_SIZE or high >= _HUGE or -low >= _HUGE:
            raise TooLarge
        self.low, self.high, self.size, self.depth, self.partial = low, high, size, depth, partial
        # The atom that it consists of, if it is nothing more.
        self.atom: Atom | None = part if size == part.size else None
        self._key: tuple[Any, ...] | None = None
        self._monomials: frozenset[Monomial] | None = None

    @property
    def monomials(self) -> frozenset[Monomial]:
        if self._monomials is None:
            self._monomials = frozenset([monomial for monomial, _ in self.terms])
        return self._monomials

    @property
    def key(self) -> tuple[Any, ...]:
        if self._key is None:
            keys = [([part.key for part in monomial], factor) for monomial, factor in self.terms]
            self._key = (1, keys, self.const)
        return self._key

    def __reduce__(self) -> tuple[Any, ...]:
        return dim, (self.const, self.terms)


def dim(const: int, terms: Terms) -> Int:
    """The polynomial with these terms, which must be in order."""
    return intern((terms, const), Dim, const, terms) if terms else const


def times(a_low: int, a_high: int, b_low: int, b_high: int) -> tuple[int, int]:
    """The product of two intervals."""
    if a_low >= 0 and b_low >= 0:
        return a_low * b_low, a_high * b_high
    corners = (a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high)
    return min(corners), max(corners)


class Cond(Symbolic):
    """An undecided truth value.

    A comparison's `args` are a core (see `polynomial.core_of`) and a constant. Those of AND and
    OR are conditions. There is no NOT: negation is pushed down to the comparisons.
    """

    __slots__ = ("args", "depth", "key", "kind", "partial", "size")
    size: int
    depth: int
    partial: bool

    def __init__(self, kind: int, args: tuple[Any, ...]) -> None:
        self.kind, self.args = kind, args
        _measure(self, args)
        keys = [key_of(arg) for arg in args]
        self.key: tuple[Any, ...] = (3, kind >= AND, keys, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return cond, (self.kind, self.args)

    @property
    def parts(self) -> tuple[Cond, ...]:
        """The conditions that must all hold for this one to."""
        return self.args if self.kind == AND else (self,)


def cond(kind: int, args: tuple[Any, ...]) -> Cond:
    return intern(("cond", kind, args), Cond, kind, args)


class Real(Symbolic):
    """A symbolic double, `top / bottom` with a positive bottom.

    `rounded` is 0 where the double is exactly that ratio, and otherwise the number of bits that
    the ratio was rounded to: 53 or 24.
    """

    __slots__ = ("bottom", "rounded", "top")

    def __init__(self, top: Int, bottom: Int, rounded: int) -> None:
        self.top, self.bottom, self.rounded = top, bottom, rounded

    def __reduce__(self) -> tuple[Any, ...]:
        return real, (self.top, self.bottom, self.rounded)


def real(top: Int, bottom: Int, rounded: int) -> Real:
    return intern(("real", top, bottom, rounded), Real, top, bottom, rounded)


Int: TypeAlias = int | Dim
Truth: TypeAlias = bool | Cond
Monomial: TypeAlias = tuple[Atom, ...]
Terms: TypeAlias = tuple[tuple[Monomial, int], ...]
