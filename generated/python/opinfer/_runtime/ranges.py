# Copied here by opgen, as support for the generated code. Do not edit.
"""The least and the greatest element of an integer tensor whose elements are not known."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import symbolic
from .dtypes import INT_RANGES
from .errors import FAILURES
from .unknown import UNKNOWN, Unknown


@dataclass(frozen=True, slots=True, eq=False)
class ValueRange:
    """Unless the tensor is empty, `least` and `greatest` are elements of it, not just bounds.

    `step` is the difference between neighbours in row-major order, if that is the same throughout.
    Each of the three may be unknown.
    """

    least: Any
    greatest: Any
    step: Any
    dims: tuple[Any, ...]

    @property
    def parts(self) -> tuple[Any, Any, Any]:
        return self.least, self.greatest, self.step

    def __str__(self) -> str:
        return f"numbers from {self.least} to {self.greatest}"

    def or_empty(self, test: Any) -> Any:
        """A test of `least` or `greatest`, as a test of all the elements."""
        for dim in self.dims:
            test = test | (dim == 0)
        return test


def stored_range(parts: Any, dims: Any, dtype: str | None) -> ValueRange | None:
    """What a tensor keeps of a rule's `value_range`: nothing, if its elements may have wrapped."""
    if dtype not in INT_RANGES or type(dims) is not tuple or len(parts) not in (2, 3):
        return None
    if any(type(part) not in (int, symbolic.Dim, Unknown) for part in parts):
        return None
    least, greatest, step, *_ = [UNKNOWN if type(p) is Unknown else p for p in (*parts, UNKNOWN)]
    low, high = INT_RANGES[dtype]
    fits = (least >= low) & (greatest <= high)
    # Formulas of dims are taken not to wrap in the two types that models compute shapes in.
    if fits is True or (type(fits) is symbolic.Cond and dtype in ("int32", "int64")):
        return ValueRange(least, greatest, step, dims)
    return None


def evaluate_range(dims: Any, formula: Callable[[], Any], sources: tuple[Any, ...]) -> Any:
    """An output's `value_range`, which may assume that the output has elements."""
    if type(dims) is not tuple or (sources and not any(map(_tells_range, sources))):
        return UNKNOWN
    filled: Any = True
    for dim in dims:
        filled = filled & (type(dim) is Unknown or dim > 0)
    if filled is False:
        return UNKNOWN
    try:
        # The outer guard drops the conditions that the formula sets.
        with symbolic.guard(UNKNOWN), symbolic.guard(filled):
            parts = formula()
    except FAILURES:
        return UNKNOWN
    return UNKNOWN if type(parts) is Unknown else [*parts]


def _tells_range(x: Any) -> bool:
    return x is not None and x.dtype in INT_RANGES and bool(x.elements or x.value_range)


def value_range(x: Any) -> tuple[Any, Any, Any]:
    """The least element, the greatest, and the step between neighbours."""
    if type(x) is Unknown or not _tells_range(x):
        return UNKNOWN, UNKNOWN, UNKNOWN
    if not x.elements:
        return x.value_range.parts  # type: ignore[no-any-return]
    first, last = x.elements[0], x.elements[-1]
    step = x.elements[1] - first if len(x.elements) > 1 else 0
    if type(step) is int and all((v == first + i * step) is True for i, v in enumerate(x.elements)):
        return (first, last, step) if step >= 0 else (last, first, step)
    if all(type(v) is int for v in x.elements):
        return min(x.elements), max(x.elements), UNKNOWN
    return UNKNOWN, UNKNOWN, UNKNOWN


def or_range(value: Any, x: Any) -> Any:
    """What an input's `values` are checked against."""
    return x.value_range or value
