"""Computes a rule's formulas and conditions on SymInts, with as few guards as it can."""

from __future__ import annotations

import functools
import math
import operator
from fractions import Fraction
from typing import Any

import torch
from torch.fx.experimental.symbolic_shapes import (
    guard_or_false,
    has_free_unbacked_symbols,
    statically_known_true,
)

_RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FOLDS = {
    "+": operator.add,
    "*": operator.mul,
    "min": torch.sym_min,
    "max": torch.sym_max,
    "and": operator.and_,
    "or": operator.or_,
}


class NeedsData(Exception):
    """The formula can be computed only from the value of an unbacked size, or of an element."""


class Replay:
    """`sizes` has the SymInt for each name, and `roundings` the names that the rule has made."""

    def __init__(self, symbolic: Any, sizes: dict[str, Any], roundings: dict[str, Any]) -> None:
        self._symbolic, self.sizes, self._roundings = symbolic, sizes, roundings
        self._done: dict[Any, Any] = {}

    def __call__(self, formula: Any) -> Any:
        is_plain = not isinstance(formula, self._symbolic.Symbolic)
        return formula if is_plain else self._value(self._symbolic.layout(formula))

    def _value(self, tree: Any) -> Any:
        if isinstance(tree, int):
            return tree
        if tree not in self._done:
            is_name = not isinstance(tree, tuple)
            self._done[tree] = self._named(tree.args[0]) if is_name else self._apply(*tree)
        return self._done[tree]

    def _named(self, name: str) -> Any:
        if (it := self._roundings.get(name)) is None:
            if name not in self.sizes:
                raise NeedsData
            return self.sizes[name]
        size = self(it.size)
        if isinstance(it, self._symbolic.Rounding):
            return it.at(size)
        size = size if statically_known_true(size >= 0) else torch.sym_max(size, 0)
        return _RISING[it.function](*it.constants, size)

    def _apply(self, name: str, *trees: Any) -> Any:
        if name == "if":
            return self._choice(*trees)
        if name in ("and", "or") and any(tree[0] in ("and", "or") for tree in trees):
            # Torch puts a test in conjunctive normal form, whose size is exponential in nesting.
            return self._flag((name, *trees)) >= 1
        values = [self._value(tree) for tree in trees]
        if name in _FOLDS:
            return functools.reduce(_FOLDS[name], values)
        if name in _RELATIONS:
            return _RELATIONS[name](*values)
        if name in ("//", "%"):
            return _divided(name, *values)
        if name == "abs":
            return _magnitude(*values)
        assert name in ("f32", "floor32"), name
        return _floor_of_float32(*values)

    def _choice(self, test: Any, yes: Any, no: Any) -> Any:
        # A guard would tie the graph to one case, and later ops cannot work on a `sym_ite`.
        flag = self._flag(test)
        if isinstance(flag, int):
            return self._value(yes if flag else no)
        return self._value(no) + (self._value(yes) - self._value(no)) * flag

    def _flag(self, test: Any) -> Any:
        """1 if the test holds, and otherwise 0."""
        name, *trees = test
        if name in ("and", "or"):
            return functools.reduce(
                _FOLDS["min" if name == "and" else "max"], map(self._flag, trees)
            )
        a, b = map(self._value, trees)
        if name in ("==", "!="):
            return 1 - _differs(a, b) if name == "==" else _differs(a, b)
        return _is_positive((a - b if name[0] == ">" else b - a) + name.endswith("="))


def _magnitude(n: Any) -> Any:
    return n if statically_known_true(n >= 0) else torch.sym_max(n, -n)


def _is_positive(n: Any) -> Any:
    if statically_known_true(n > 0):
        return 1
    return 0 if statically_known_true(n <= 0) else torch.sym_min(torch.sym_max(n, 0), 1)


def _differs(a: Any, b: Any) -> Any:
    return _is_positive(a - b) + _is_positive(b - a)


def _divided(name: str, a: Any, b: Any) -> Any:
    """Where the divisor is 0, the result goes unused, and formulas take the quotient as 0."""
    if guard_or_false(b != 0):
        return a // b if name == "//" else a % b
    is_defined = 0 if guard_or_false(b == 0) else _differs(b, 0)
    safe = torch.sym_max(b, 1) if statically_known_true(b >= 0) else b + 1 - is_defined
    quotient = a // safe * is_defined
    return quotient if name == "//" else a - b * quotient


def _floor_of_float32(top: Any, bottom: int = 1) -> Any:
    """`floor(f32(top / bottom))`. Rounding adds at most half a unit in the last place."""
    size = _magnitude(top)
    if guard_or_false(size < 2**24):
        return top // bottom
    if has_free_unbacked_symbols(size):
        raise NeedsData
    # The unit is the same from one power of two to the next, so only that range is guarded.
    power = Fraction(2**24, 2 ** bottom.bit_length())
    while size >= math.ceil(2 * power * bottom):
        power *= 2
    if power < 2**23:
        return (top + math.floor(power * bottom / 2**24)) // bottom
    unit = int(power) // 2**23
    step = unit * bottom
    # A tie goes to the even neighbour.
    return (2 * top + step - 1 + top // step % 2) // (2 * step) * unit


def _power(base: int, n: Any) -> Any:
    """A larger exponent belongs to a case that is not taken."""
    return base ** (n if statically_known_true(n <= 64) else torch.sym_min(n, 64))


def _isqrt(n: Any) -> Any:
    if isinstance(n, int):
        return math.isqrt(n)
    # Up to here, no rounding crosses a whole number. A saved program cannot hold `sym_sqrt`.
    if guard_or_false(n < 2**48):
        return math.floor((n + 0.5) ** 0.5)
    raise NeedsData


def _bit_length(n: Any) -> Any:
    if isinstance(n, int):
        return n.bit_length()
    # Each bit is a term, so a guard keeps them few.
    for most in range(16, 65, 16):
        if guard_or_false(n < 2**most):
            return sum(torch.sym_min(n // 2**bit, 1) for bit in range(most))
    raise NeedsData


_RISING: dict[str, Any] = {"pow": _power, "isqrt": _isqrt, "bit_length": _bit_length}
