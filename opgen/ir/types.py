"""The types of formulas, and how much of a value is certain to be known at run time."""

from __future__ import annotations

from enum import IntEnum

from opgen.frozen import frozen


@frozen
class Type:
    kind: str
    item: Type | None = None

    def __str__(self) -> str:
        if self.item is None:
            return _NAMES[self.kind][0]
        return "an empty sequence" if self.item is NOTHING else f"a sequence of {self.item.plural}"

    @property
    def nesting(self) -> int:
        return 1 + self.item.nesting if self.item else 0

    @property
    def plural(self) -> str:
        return _NAMES[self.kind][1] if self.item is None else f"sequences of {self.item.plural}"


_NAMES = {
    "int": ("an integer", "integers"),
    "float": ("a float", "floats"),
    "number": ("a number", "numbers"),
    "bool": ("a truth value", "truth values"),
    "str": ("a string", "strings"),
    "dtype": ("a dtype", "dtypes"),
    "tensor": ("a tensor", "tensors"),
    "none": ("None", "None"),
    "nothing": ("nothing", "nothing"),
}

INT = Type("int")
FLOAT = Type("float")
# An element of a tensor whose dtype is not fixed: an integer or a float, decided at run time.
NUMBER = Type("number")
BOOL = Type("bool")
STR = Type("str")
DTYPE = Type("dtype")
TENSOR = Type("tensor")
# `None`, which only an exported attribute may be.
NONE = Type("none")
# The items of `()`, until its use gives them a type. No finished rule holds it.
NOTHING = Type("nothing")

NUMERIC = (INT, FLOAT, NUMBER)


def seq(item: Type) -> Type:
    return Type("seq", item)


SHAPE = seq(INT)


def join(a: Type, b: Type) -> Type | None:
    """The type that holds values of both, if there is one."""
    if a == b or b == NOTHING:
        return a
    if a == NOTHING:
        return b
    if a.item and b.item:
        item = join(a.item, b.item)
        return item and seq(item)
    if NUMBER in (a, b) and {a, b} <= {*NUMERIC, BOOL}:
        return NUMBER
    return FLOAT if {a, b} == {INT, FLOAT} else None


class Know(IntEnum):
    """What is certain about a value, whatever the caller leaves unknown or symbolic."""

    NOTHING = 0
    LENGTH = 1
    ALL = 2


ATTRIBUTE_TYPES = {
    "int": INT,
    "float": FLOAT,
    "number": NUMBER,
    "bool": BOOL,
    "str": STR,
    "ints": seq(INT),
    "floats": seq(FLOAT),
    "strs": seq(STR),
    "dtype": DTYPE,
    "layout": STR,
    "tensor": TENSOR,
}
