"""What a formula of a rule gives when its arguments are variables.

An integer or a truth value is a term, and a string or a dtype is the integer that `Words` gives it.
A sequence is a tuple. A value whose length or kind depends on the call is a `Union`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from opgen.prover import terms
from opgen.prover.terms import Formula, Term
from opgen.runtime.dtypes import BITS
from opgen.runtime.unknown import UNKNOWN, Unknown

Value = Any

DTYPES = {name: code for code, name in enumerate(BITS)}
LAST_WORD = 10**6
# Unknown only because the call is outside the bounds of the proof.
FAR = Unknown()


class Words:
    """Numbers the strings, the dtypes first. Any other number stands for a string of its own."""

    def __init__(self) -> None:
        self._codes: dict[Any, int] = dict(DTYPES)

    def code(self, word: str | int) -> int:
        return self._codes.setdefault(word, len(self._codes))

    def word(self, code: int) -> Any:
        if code < len(self._codes):
            word = list(self._codes)[code]
            return str(word) if isinstance(word, str) else word
        word = f"other{LAST_WORD - code or ''}"
        while word in self._codes:
            word += "_"
        return word


@dataclass(frozen=True, slots=True, eq=False)
class Float:
    """A finite float as the real number that it is, or the constant `inf` or `-inf`."""

    exact: Formula

    @property
    def is_infinite(self) -> bool:
        return type(self.exact) is float

    @classmethod
    def of(cls, number: float) -> Float:
        if math.isnan(number):
            raise terms.Unencodable("it computes with NaN")
        return cls(number if math.isinf(number) else terms.exactly(number))


@dataclass(frozen=True, slots=True, eq=False)
class DataDim:
    """A dim that depends on data: any number within its bounds."""

    size: Formula


@dataclass(frozen=True, slots=True, eq=False)
class Tensor:
    shape: Value
    dtype: Value
    # Takes the machine, and "int", "float", "bool" or, if the dtype is to tell, "number".
    elements: Callable[[Any, str], Value]
    is_number: Formula = False


# None in a list of tensors.
GAP = Tensor(UNKNOWN, UNKNOWN, lambda machine, kind: UNKNOWN)


@dataclass(frozen=True, slots=True, eq=False)
class Union:
    """Values of different forms, each with its test. In a call that gets here, just one holds."""

    options: tuple[tuple[Formula, Value], ...]


def options_of(value: Value) -> Sequence[tuple[Formula, Value]]:
    return value.options if type(value) is Union else ((True, value),)


def _form(value: Value) -> object:
    if type(value) is tuple:
        return len(value)
    if type(value) in (Term, int, bool):
        return "bool" if terms.is_truth(value) else "int"
    if type(value) is Float:
        return str(value.exact) if value.is_infinite else Float
    return DataDim if type(value) is DataDim else (id(value),)


def merged(options: Sequence[tuple[Formula, Value]]) -> Value:
    """One value for several, of whose tests just one holds."""
    first = options[0][1]
    if all(value is first for _, value in options):
        return first
    groups: dict[object, list[tuple[Formula, Value]]] = {}
    for test, value in options:
        for inner, plain in options_of(value):
            if (both := test if inner is True else test & inner) is not False:
                groups.setdefault(_form(plain), []).append((both, plain))
    if len(groups) < 2:
        return _alike(*groups.values()) if groups else first
    tests = (terms.any_of(test for test, _ in group) for group in groups.values())
    return Union(tuple(zip(tests, map(_alike, groups.values()), strict=True)))


def _alike(options: list[tuple[Formula, Value]]) -> Value:
    first = options[0][1]
    if len(options) == 1:
        return first
    if type(first) is tuple:
        return tuple(merged([(test, it[i]) for test, it in options]) for i in range(len(first)))
    if type(first) is Float and not first.is_infinite:
        return Float(_chosen([(test, it.exact) for test, it in options]))
    if type(first) is DataDim:
        return DataDim(_chosen([(test, it.size) for test, it in options]))
    if terms.is_truth(first):
        if len(options) == 2:
            return terms.ite(options[0][0], first, options[1][1])
        return terms.any_of(test & it for test, it in options)
    return _chosen(options) if type(first) in (Term, int) else first


def _chosen(options: list[tuple[Formula, Formula]]) -> Formula:
    if (counted := _counted(options)) is not None:
        return counted
    tests: dict[Formula, list[Formula]] = {}
    for test, number in options:
        tests.setdefault(number, []).append(test)
    *others, result = tests
    for number in reversed(others):
        result = terms.ite(terms.any_of(tests[number]), number, result)
    return result


def _counted(options: list[tuple[Formula, Formula]]) -> Formula:
    """`rank - 1`, for options such as 0 if `rank` is 1 and 1 if it is 2. Or else None."""
    found = set()
    for test, number in options:
        if type(number) is not int or type(test) is not Term or test.op != "in":
            return None
        found |= {(test.args[0], number - value) for value in test.args[1]}
    return terms.total(found.pop()) if len(found) == 1 else None
