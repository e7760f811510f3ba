# Copied here by opgen, as support for the generated code. Do not edit.
"""Reading the dtypes and elements of inputs, and computing the elements of outputs."""

import itertools
from collections.abc import Callable
from typing import Any

from . import symbolic
from .arithmetic import prod, whole
from .dtypes import BITS, cast
from .errors import FAILURES, OutOfRange, ShapeError
from .inputs import dtype_for_numbers
from .limits import MAX_LENGTH, MAX_VALUE
from .ranges import evaluate_range
from .sequences import each
from .tensor_type import known_count
from .unknown import UNKNOWN, Unknown


def shape_of(x: Any) -> Any:
    return UNKNOWN if type(x) is Unknown else x.dims


def dtype_of(x: Any) -> Any:
    return UNKNOWN if type(x) is Unknown or x.dtype is None else x.dtype


def common_dtype(names: str, allowed: frozenset[str], *inputs: Any) -> Any:
    """The one dtype of the inputs that are present, which must be among those allowed."""
    found = None
    for x in inputs:
        if x is not None and (dtype := x.dtype) is not None and dtype != found:
            if x.is_number:
                others = [other for other in inputs if other and not other.is_number]
                found = common_dtype(names, allowed, *others) if others else None
                numbers = [other for other in inputs if other and other.is_number]
                return dtype_for_numbers(names, allowed, numbers, found)
            if found is not None:
                raise ShapeError(f"{names} must have one dtype, not both {found} and {dtype}")
            if dtype not in allowed:
                options = ", ".join(name for name in BITS if name in allowed)
                raise ShapeError(f"the dtype of {names} must be one of {options}, not {dtype}")
            found = dtype
    if found is None:
        return next(iter(allowed)) if len(allowed) == 1 else UNKNOWN
    return found


def value_of(x: Any, dims: Any) -> Any:
    """`x.value`, where `dims` is all that is known of the shape of `x`."""
    if type(x) is not Unknown and x.elements is not None:
        return x.elements
    count = prod(dims)
    return (UNKNOWN,) * count if type(count) is int and 0 <= count <= MAX_VALUE else UNKNOWN


# These read an input whose spec fixes the kind of its elements. A dtype that passed its check has
# already made them so; without one, the caller may have passed any numbers.
def ints_of(x: Any, dims: Any) -> Any:
    if x.elements is None:
        return value_of(x, dims)
    return x.elements if x.dtype and not x.is_number else each(whole, x.elements)


def floats_of(x: Any, dims: Any) -> Any:
    value = value_of(x, dims)
    return value if x.dtype and not x.is_number else each(lambda item: cast(item, "float64"), value)


def bools_of(x: Any, dims: Any) -> Any:
    value = value_of(x, dims)
    return value if x.dtype else each(lambda item: cast(item, "bool"), value)


def indices(dims: Any) -> Any:
    """Every index into a shape, in row-major order."""
    count = known_count(dims)
    if count is None:
        return UNKNOWN
    if any(dim < 0 for dim in dims) or count > MAX_LENGTH:
        raise ShapeError(f"the indices of the shape {dims} cannot be listed")
    return tuple(itertools.product(*map(range, dims))) if count else ()


def at(x: Any, index: Any) -> Any:
    """An element of `x` as if broadcast: spare leading indices and dims of 1 are ignored."""
    if type(x) is Unknown or x.elements is None or type(index) is not tuple:
        return UNKNOWN
    dims = x.dims
    if type(dims) is not tuple:
        return UNKNOWN
    spare = len(index) - len(dims)
    if spare < 0:
        raise ShapeError(f"the index {index} is too short for the shape {dims}")
    offset = 0
    for dim in dims:
        i = index[spare]
        spare += 1
        if type(dim) is not int:
            return UNKNOWN
        if dim != 1:
            if type(i) is not int:
                return UNKNOWN
            if not -dim <= i < dim:
                raise OutOfRange(f"the index {index} is out of range for the shape {dims}")
            offset = offset * dim + i % dim
    return x.elements[offset] if offset < len(x.elements) else UNKNOWN


def _evaluate(count: int | None, formula: Callable[[], Any]) -> Any:
    if count is None or not 0 <= count <= MAX_VALUE:
        return UNKNOWN
    try:
        if symbolic.current() is None:
            return formula()
        # A value that cannot be computed leaves the shape valid, so it sets no condition.
        with symbolic.guard(UNKNOWN):
            return formula()
    except FAILURES:
        return UNKNOWN


def _has_value(sources: tuple[Any, ...]) -> bool:
    return not sources or any(x is not None and x.elements is not None for x in sources)


def elements(
    dims: Any, formula: Callable[[], Any], *sources: Any, or_range: Callable[[], Any] | None = None
) -> Any:
    """An output's value, if the output is small and one of its `sources`, if any, has a value.

    If no element is known, the result may be a list: the parts of the output's range.
    """
    for x in sources:
        if x is not None and (x.elements is not None or x.value_range):
            break
    else:
        if sources:
            return UNKNOWN
    value = _evaluate(known_count(dims), formula) if _has_value(sources) else UNKNOWN
    if or_range and (type(value) is Unknown or {*map(type, value)} == {Unknown}):
        return evaluate_range(dims, or_range, sources)
    return value


def elements_of_each(shapes: Any, formula: Callable[[], Any], *sources: Any) -> Any:
    """`elements`, for all the tensors of a variadic output."""
    if type(shapes) is Unknown or not _has_value(sources):
        return UNKNOWN
    counts = [known_count(dims) for dims in shapes]
    return _evaluate(None if None in counts else sum(filter(None, counts)), formula)
