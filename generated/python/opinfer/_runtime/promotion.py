# Copied here by opgen, as support for the generated code. Do not edit.
"""Which dtype tensors and numbers have together."""

import functools
from typing import Any

from . import symbolic
from .errors import ShapeError
from .logic import branch
from .sequences import put
from .unknown import UNKNOWN, Unknown

# An operand of a lower priority counts only if its kind of dtype is higher.
NUMBER, OF_RANK_0, OF_TENSOR = range(3)
NUMBER_DTYPES = ("bool", "int64", "float64", "complex128")
_MOST_OPEN_RANKS = 4

Rows = tuple[tuple[str, ...], ...]


def kind_of(dtype: str) -> int:
    """0 for `bool`, 1 for integers, 2 for floats, 3 for complex numbers and -1 for strings."""
    return next((i for i, k in enumerate(("bool", "int", "float", "complex")) if k in dtype), -1)


def dtype_of_number(number: Any) -> Any:
    if type(number) is Unknown:
        return UNKNOWN
    if isinstance(number, float | symbolic.Real):
        return "float64"
    return "bool" if isinstance(number, bool | symbolic.Cond) else "int64"


def priority_of(x: Any) -> Any:
    if type(x) is Unknown or type(x.dims) is Unknown:
        return UNKNOWN
    return NUMBER if x.is_number else OF_TENSOR if x.dims else OF_RANK_0


@functools.cache
def above(dtype: str, order: Rows) -> frozenset[str]:
    """The dtype, and all that follow it or one of them in some row."""
    found, count = {dtype}, 0
    while count < (count := len(found)):
        for row in order:
            found.update(row[next((i for i, it in enumerate(row) if it in found), len(row)) :])
    return frozenset(found)


def _joined(a: str, b: str, order: Rows, pairs: Rows) -> str:
    if a == b:
        return a
    results = next((row[2:] for row in pairs if row[:2] in ((a, b), (b, a))), None)
    if results is None:
        common = above(a, order) & above(b, order)
        results = tuple(dtype for dtype in common if above(dtype, order) == common)
    if not results:
        raise ShapeError(f"the dtypes {a} and {b} have no common dtype")
    return results[0]


def promote(
    dtypes: Any, priorities: Any, order: Rows, pairs: Rows, numbers: Any, rank_0_yields: bool
) -> Any:
    """A row of `pairs` is two dtypes, and then their result if they have one."""
    if type(dtypes) is Unknown or any(type(dtype) is Unknown for dtype in dtypes):
        return UNKNOWN
    if not dtypes:
        raise ShapeError("there is no dtype to promote")
    if dtypes.count(dtypes[0]) == len(dtypes) and any(p is UNKNOWN or p for p in priorities):
        return dtypes[0]
    if not rank_0_yields:
        priorities = tuple([OF_TENSOR if p is UNKNOWN or p else NUMBER for p in priorities])
    if open_ := [at for at, priority in enumerate(priorities) if priority is UNKNOWN]:
        if len(open_) > _MOST_OPEN_RANKS:
            return UNKNOWN

        def taking(priority: int) -> Any:
            settled = put(priorities, (open_[0],), (priority,))
            return promote(dtypes, settled, order, pairs, numbers, rank_0_yields)

        return branch(UNKNOWN, lambda: taking(OF_TENSOR), lambda: taking(OF_RANK_0))
    result = None
    for level in (NUMBER, OF_RANK_0, OF_TENSOR):
        own = None
        for dtype in (d for d, p in zip(dtypes, priorities, strict=True) if p == level):
            dtype = numbers[kind_of(dtype)] if level == NUMBER else dtype
            own = _joined(own or dtype, dtype, order, pairs)
        if own and result and kind_of(result) > kind_of(own):
            # A float tensor keeps its precision when it becomes complex.
            own = _joined(own, "complex64" if kind_of(own) == 2 else result, order, pairs)
        result = own or result
    return result
