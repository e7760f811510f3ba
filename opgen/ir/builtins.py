"""The table of built-ins: how a spec calls each one, and what the passes and targets may assume.

Each row's function has a namesake in `opgen.runtime` and in `runtime/cpp`. The manual's page of
built-ins is written from this table, and every target is tested on its examples.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple


class Fails(Enum):
    NEVER = auto()
    # Only if its second argument is 0, where both are integers.
    ON_ZERO = auto()
    # If an index is out of range, and perhaps in other ways.
    ON_INDEX = auto()
    OTHERWISE = auto()


class Parameter(NamedTuple):
    name: str
    # None if the compiler has a form of its own for this built-in.
    type: str | None
    # As written; None if the argument is required.
    default: str | None
    variadic: bool


@dataclass(frozen=True, eq=False, repr=False)
class Builtin:
    # Its name in the runtimes; None if the compiler puts it in terms of others.
    function: str | None
    # Its name in a spec; None if only the compiler calls it.
    name: str | None = None
    params: tuple[Parameter, ...] = ()
    result: str | None = None
    section: str = ""
    doc: str = ""
    # A formula that is true.
    example: str = ""
    fails: Fails = Fails.OTHERWISE
    # Known arguments give a known result.
    exact: bool = True
    # An unknown argument leaves all of the result unknown.
    strict: bool = False
    # The result is as long as the argument at this position.
    keeps_length: int | None = None
    # It needs only the length of its argument.
    reads_length: bool = False
    # It reads the elements of its first argument, a tensor.
    reads_value: bool = False
    # C++ has no counterpart.
    python_only: bool = False

    def __repr__(self) -> str:
        return str(self.function or self.name)

    @property
    def usage(self) -> str:
        params = (
            f"{'*' * p.variadic}{p.name}{'' if p.default is None else f'={p.default}'}"
            for p in self.params
        )
        return f"{self.name}({', '.join(params)})"


TABLE: list[Builtin] = []
_NEVER, _ON_ZERO, _ON_INDEX = Fails.NEVER, Fails.ON_ZERO, Fails.ON_INDEX


def _inner(function: str, **traits: Any) -> Builtin:
    TABLE.append(Builtin(function, **traits))
    return TABLE[-1]


class _Section(NamedTuple):
    title: str

    def __call__(self, signature: str, doc: str, example: str = "", **traits: Any) -> Builtin:
        """A signature with a result is all that the compiler needs to type a call.

        Its types are `int`, `float`, `bool`, `str`, `dtype`, `tensor`, `number`, `[...]` for a
        sequence, `N` for numbers of one kind, `C` for things that can be compared, and `T` for any.
        """
        call, _, result = signature.partition(" -> ")
        name, _, listed = call[:-1].partition("(")
        params = tuple(
            Parameter(found[2], found[3], found[4], bool(found[1]))
            for found in re.finditer(r"(\*?)(\w+)(?:: ([\w\[\]]+))?(?: ?= ?([^,]+))?", listed)
        )
        function = traits.pop("function", name)
        row = Builtin(function, name, params, result or None, self.title, doc, example, **traits)
        TABLE.append(row)
        return row


_number = _Section("Numbers")
ABS = _number("abs(x: N) -> N", "The magnitude.", "abs(-3) == 3", fails=_NEVER, strict=True)
FLOOR = _number("floor(x)", "The integer below.", "floor(-1 / 2) == -1")
CEIL = _number("ceil(x)", "The integer above.", "ceil(1 / 2) == 1")
ROUND = _number(
    "round(x)", "The nearest integer. A half goes to the even one.", "round(5 / 2) == 2"
)
TO_INT = _number("int(x)", "The integer toward zero.", "int(-3 / 2) == -1", function="to_int")
TO_FLOAT = _number(
    "float(x)",
    'The nearest double. `float("inf")` is infinity.',
    "float(3) / 2 == 1.5",
    function="to_float",
    strict=True,
)
F32 = _number(
    "f32(x: number) -> float",
    "The nearest float32, for a rule that a kernel computes in single precision.",
    "f32(16777217) == 16777216",
)
ISQRT = _number("isqrt(n: int) -> int", "The square root, rounded down.", "isqrt(8) == 2")
BIT_LENGTH = _number(
    "bit_length(n: int) -> int",
    "The number of bits in the magnitude. `1 << bit_length(n - 1)` rounds up to a power of two.",
    "bit_length(5) == 3",
    fails=_NEVER,
    strict=True,
)
MIN_OF = _number(
    "min(*items, default=...)",
    "The least of several numbers, or of one sequence. `default` serves an empty one.",
    "min(3, 1, 2) == min(1, 4)",
    function="min_of",
)
MAX_OF = _number(
    "max(*items, default=...)", "The greatest, likewise.", "max(3, 1, 2) == 3", function="max_of"
)
CEIL_DIV = _number(
    "ceil_div(a: number, b: number) -> int",
    "The quotient, rounded up.",
    "ceil_div(7, 2) == 4",
    fails=_ON_ZERO,
)
TRUNC_DIV = _number(
    "trunc_div(a: number, b: number) -> int",
    "The quotient, rounded toward zero.",
    "trunc_div(-7, 2) == -3",
    fails=_ON_ZERO,
    strict=True,
)
CLAMP = _number(
    "clamp(x: N, low: N, high: N) -> N",
    "`min(max(x, low), high)`.",
    "clamp(9, 0, 5) == 5",
    fails=_NEVER,
)
CAST = _number(
    "cast(x, dtype)",
    "`x` as that dtype holds it. Integers wrap. Unknown for a float outside an integer type's "
    "range, and for float types narrower than 16 bits.",
    "cast(257, uint8) == 1",
    exact=False,
)
ITEMSIZE = _number(
    "itemsize(dtype: dtype) -> int", "The size of an element in whole bytes.", "itemsize(int4) == 1"
)
BIT_WIDTH = _number(
    "bit_width(dtype: dtype) -> int", "The size of an element in bits.", "bit_width(int4) == 4"
)
PROMOTE = _number(
    "promote(*items)",
    "The common dtype of tensors, numbers and dtypes, by the namespace's "
    "[`promotion`](signatures.md#promotion). Also of one sequence.",
)

_sequence = _Section("Sequences")
LENGTH = _sequence(
    "len(s)",
    "The number of items.",
    "len(range(2)) == 2",
    function="length",
    fails=_NEVER,
    reads_length=True,
)
RANGE_OF = _sequence(
    "range(start, stop=..., step=...)",
    "The integers from `start` up to `stop`. `range(n)` starts at 0.",
    "range(1, 6, 2) == (1, 3, 5)",
    function="range_of",
)
ZIP = _sequence(
    "zip(*sequences)",
    "Their items side by side. Different lengths are an error.",
    "(a * b for a, b in zip((1, 2), (3, 4))) == (3, 8)",
    function=None,
)
ENUMERATE = _sequence(
    "enumerate(s, start=0)",
    "Each item after its position.",
    "(i * d for i, d in enumerate((5, 6))) == (0, 6)",
    function=None,
)
REVERSE = _sequence(
    "reversed(s: [T]) -> [T]",
    "The items from last to first.",
    "reversed((1, 2)) == (2, 1)",
    function="reverse",
    fails=_NEVER,
    keeps_length=0,
)
SORT = _sequence(
    "sorted(s: [N]) -> [N]",
    "The numbers from least to greatest.",
    "sorted((2, 1)) == (1, 2)",
    function="sort",
    keeps_length=0,
)
SUM_OF = _sequence("sum(s)", "The sum.", "sum((2, 3)) == 5", function="sum_of", fails=_NEVER)
PROD = _sequence("prod(s)", "The product.", "prod((2, 3)) == 6", fails=_NEVER)
ACCUMULATE = _sequence(
    "accumulate(s: [N]) -> [N]",
    "The running sums.",
    "accumulate((2, 3, 4)) == (2, 5, 9)",
    function="running_sums",
    fails=_NEVER,
    keeps_length=0,
)
ALL_OF = _sequence(
    "all(s)", "Whether each item is true.", "not all((1, 0))", function="all_of", fails=_NEVER
)
ANY_OF = _sequence(
    "any(s)", "Whether some item is true.", "any((1, 0))", function="any_of", fails=_NEVER
)
FILL = _sequence("fill(item, n)", "`n` copies of `item`.", "fill(7, 2) == (7, 7)")
PUT = _sequence(
    "put(s, i, item)",
    "`s` with `item` at `i`. With a sequence of distinct indices, `item` is one for all or one "
    "for each.",
    "put((1, 2), -1, 9) == (1, 9)",
    fails=_ON_INDEX,
    keeps_length=0,
)
INSERT = _sequence(
    "insert(s, i, item)",
    "`s` with `item` added so that it ends up at `i` of the result. It takes several indices as "
    "`put` does.",
    "insert((1, 2), -1, 9) == (1, 2, 9)",
    fails=_ON_INDEX,
)
REMOVE = _sequence(
    "remove(s, i)",
    "`s` without the item at `i`, or those at several distinct indices.",
    "remove((4, 5, 6), (0, 2)) == (5,)",
    fails=_ON_INDEX,
)
INDEX_OF = _sequence(
    "index(s: [C], item: C) -> int",
    "Where `item` first stands. There must be one.",
    "index((4, 5, 5), 5) == 1",
    function="index_of",
)
DISTINCT = _sequence(
    "distinct(s: [C]) -> bool", "Whether no two items are equal.", "distinct((1, 2))", fails=_NEVER
)
UNIQUE = _sequence(
    "unique(s: [C]) -> [C]",
    "The items without repeats, in the order in which they first appear.",
    "unique((3, 1, 3)) == (3, 1)",
    function="without_repeats",
    fails=_NEVER,
)
LOOKUP = _sequence(
    "lookup(key, *entries, default=...)",
    "The value of the entry `(key, value)` that has this key: see [tables](language.md#tables).",
    'lookup("b", ("a", 1), ("b", 2), default=0) == 2',
    function=None,
)

_shape = _Section("Shapes")
NUMEL = _shape(
    "numel(x)",
    "The number of elements of a tensor or a shape.",
    "numel((2, 3)) == 6",
    function=None,
)
AXIS_INDEX = _shape(
    "axis_index(axis, rank)",
    "The axis counted from the front; an error if it is out of range. Also of a sequence of axes.",
    "axis_index(-1, 4) == 3",
)
BROADCAST = _shape(
    "broadcast(*shapes)",
    "Numpy's broadcast of shapes, or of single dims. Also of one sequence of shapes.",
    "broadcast((2, 1), (3,)) == (2, 3)",
)
SAME = _shape(
    "same(*items)",
    "The value of things that must be equal, as far as any of them tells it. Also of one sequence.",
    "same(4, 4) == 4",
)
EINSUM = _shape(
    "einsum(equation: str, shapes: [[int]]) -> [int]",
    "The shape that an einsum equation gives for operands of these shapes.",
    'einsum("ij,jk", ((2, 3), (3, 4))) == (2, 4)',
)

_element = _Section("Elements")
INDICES = _element(
    "indices(shape: [int]) -> [[int]]",
    "Every index into a shape, in row-major order.",
    "indices((2, 1)) == ((0, 0), (1, 0))",
)
AT = _element(
    "at(x, index)",
    "The element of the tensor `x` at `index`, as if `x` were broadcast.",
    fails=_ON_INDEX,
    exact=False,
    reads_value=True,
)
VALUE_RANGE = _element(
    "value_range(x)",
    "The least element of an integer tensor, the greatest, and the step between neighbours. Only "
    "for an output's [`value_range`](language.md#value-ranges).",
    fails=_NEVER,
    exact=False,
    python_only=True,
)

_knowledge = _Section("Knowledge")
GIVEN = _knowledge(
    "given(name)",
    "Whether an optional input or attribute was passed, or an item of a list is not None.",
    function=None,
)
IS_NUMBER = _knowledge(
    "is_number(x: tensor) -> bool", "Whether a number was passed for the input.", fails=_NEVER
)
UNKNOWN_DIM = _knowledge(
    "unknown(min: int = 0, max: int = ...) -> int",
    "A [dim that depends on data](language.md#dims-that-depend-on-data). `Tensor.bounds`"
    " shows its bounds. It is exact where they meet.",
    "unknown(3, 3) == 3",
    function="unknown_dim",
    fails=_NEVER,
    exact=False,
)

# What operators and the other forms of the built-ins above become.
POWER = _inner("power", strict=True)
WHOLE = _inner("whole", strict=True)
BIT_AND = _inner("bit_and", fails=_NEVER)
BIT_OR = _inner("bit_or", fails=_NEVER)
SHIFT_LEFT = _inner("shift_left")
SHIFT_RIGHT = _inner("shift_right")
TABLE_KEY = _inner("table_key")
MINIMUM = _inner("minimum", fails=_NEVER)
MAXIMUM = _inner("maximum", fails=_NEVER)
EQUAL = _inner("equal", fails=_NEVER)
CONTAINS = _inner("contains", fails=_NEVER)
ITEM = _inner("item", fails=_ON_INDEX, strict=True)
SLICE_OF = _inner("slice_of")
REPEAT = _inner("repeat")
FLATTEN = _inner("flatten")
UNPACKED = _inner("unpacked")
HAS_LENGTH = _inner("has_length", fails=_NEVER, reads_length=True)
POSITIONS = _inner("positions", fails=_NEVER, reads_length=True)
BROADCAST_ALL = _inner("broadcast_all")
BROADCAST_DIMS = _inner("broadcast_dims")
SAME_ALL = _inner("same_all")

# What the parts of a tensor become. The readers of a whole value also take its shape.
SHAPE_OF = _inner("shape_of", fails=_NEVER, exact=False)
DTYPE_OF = _inner("dtype_of", fails=_NEVER, exact=False)
VALUE_OF = _inner("value_of", fails=_NEVER, exact=False, reads_value=True)
INTS_OF = _inner("ints_of", exact=False, reads_value=True)
FLOATS_OF = _inner("floats_of", exact=False, reads_value=True)
BOOLS_OF = _inner("bools_of", exact=False, reads_value=True)
IS_GIVEN = _inner("is_given", fails=_NEVER)
PRIORITY_OF = _inner("priority_of", fails=_NEVER, exact=False)
DTYPE_OF_NUMBER = _inner("dtype_of_number", fails=_NEVER)

# What bounds, layouts and outputs become.
SPREAD = _inner("spread")
AT_LEAST = _inner("at_least", fails=_NEVER)
AT_MOST = _inner("at_most", fails=_NEVER)
OR_RANGE = _inner("or_range", fails=_NEVER, python_only=True)
CHANNELS_FIRST = _inner("channels_first", fails=_NEVER, keeps_length=0)
IN_LAYOUT = _inner("in_layout", fails=_NEVER, keeps_length=0)
PERMUTED = _inner("permuted", fails=_NEVER, keeps_length=0)
CHECKED_DIMS = _inner("checked_dims", keeps_length=1)
TENSOR = _inner("tensor", python_only=True)
TENSOR_LIST = _inner("tensor_list", python_only=True)
TENSORS = _inner("tensors", python_only=True)

# Only the pass `refine` adds these.
LEARN = _inner("learn", fails=_NEVER)
WITH_LENGTH = _inner("with_length", fails=_NEVER)

BY_NAME = {row.name: row for row in TABLE if row.name}
