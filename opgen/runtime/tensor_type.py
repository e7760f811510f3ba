"""What is known about one tensor."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

from . import symbolic
from .copies import translated
from .dtypes import BITS, INT_RANGES, cast, dtype_name
from .errors import FAILURES, FormulaError, NegativeDim, ShapeError, abridged
from .foreign import holds_data, to_python
from .limits import INT64_MAX, MAX_RANK, MAX_VALUE
from .ranges import ValueRange, stored_range
from .typeset import typeset, with_conditions_folded
from .unknown import UNKNOWN, Partial, Unknown


class Tensor:
    """A shape, a dtype and, for a small tensor, its elements. Any part may be unknown.

    Args:
        shape: The dims, or None for an unknown rank. A dim is an integer, None or -1 if it is
            unknown, or a name or a sympy expression.
        dtype: A name such as "float32", or None if it is unknown.
        value: The elements in row-major order, each a number, None, a name or an expression.
    """

    # `dims`, `elements` and `ledger_state` are the forms that infer functions work on, and are not
    # for users. `ledger_state` is None where nothing is symbolic, which keeps static calls fast.
    # `is_static` is true only if all dims are known, and a value, if any, is known and has a dtype.
    # Only an output without elements can have a `value_range`, and then it is not static.
    __slots__ = ("dims", "dtype", "elements", "is_static", "ledger_state", "value_range")
    # Copies of the runtime with the same number pickle these forms alike, and can exchange them.
    _FORMAT = 1

    is_number = False
    dims: Any
    dtype: str | None
    elements: tuple[Any, ...] | None
    is_static: bool
    ledger_state: symbolic.Conditions | None
    value_range: ValueRange | None

    def __init__(
        self, shape: Iterable[Any] | None, dtype: object = None, value: object = None
    ) -> None:
        self.ledger_state = self.elements = self.value_range = None
        self.dims = shape
        self.is_static = True
        if type(shape) is tuple and len(shape) <= MAX_RANK:
            for dim in shape:
                if type(dim) is not int or dim >> 63:  # negative, or beyond int64
                    self._read_shape(shape)
                    break
        else:
            self._read_shape(shape)
        if dtype is None or (type(dtype) is str and dtype in BITS):
            self.dtype = dtype
        else:
            self.dtype = dtype_name(dtype)
        if value is not None:
            self._read_value(value)
            self.is_static &= _is_static_value(self)

    def _read_shape(self, shape: Any) -> None:
        if shape is None:
            self.dims = UNKNOWN
            self.is_static = False
            return
        if isinstance(shape, str | bytes | set | Mapping) or not hasattr(shape, "__iter__"):
            raise ShapeError(abridged(f"a shape is a tuple of dims, not {shape!r}"))
        if not isinstance(shape, tuple | list):
            shape = to_python(shape)
        dims = tuple(shape)
        if len(dims) > MAX_RANK:
            raise ShapeError(f"a shape has at most {MAX_RANK} dims, not {len(dims)}")
        self.dims = tuple([self._read_dim(dim, dims) for dim in dims])
        self.is_static = known_count(self.dims) is not None

    def _read_dim(self, dim: object, shape: tuple[Any, ...]) -> Any:
        # Writing the shape out costs more than reading a dim, so only a doubtful one pays for it.
        is_plain = dim is None or type(dim) in (int, str, symbolic.Dim)
        number = symbolic.read_int(dim, "a dim" if is_plain else f"a dim of {shape!r}")
        if type(number) is int:
            if number == -1:
                return UNKNOWN
            if not 0 <= number <= INT64_MAX:
                raise ShapeError(
                    abridged(f"the dim {number} of {shape!r} is negative or beyond int64")
                )
        elif type(number) is not Unknown:
            self.ledger_state = symbolic.NO_CONDITIONS
        return number

    def _read_value(self, value: object) -> None:
        count = known_count(self.dims)
        if count is not None and count > MAX_VALUE:
            return
        items = _flatten(value)
        if count is not None and len(items) != count:
            raise ShapeError(
                f"a tensor of shape {self.dims} has {count} elements, not {len(items)}"
            )
        if len(items) <= MAX_VALUE and not (self.dtype or "").startswith(("string", "complex")):
            self.elements = tuple([self._read_element(item) for item in items])

    def _read_element(self, item: Any) -> Any:
        dtype = self.dtype
        if item is None or type(item) is Unknown:
            return UNKNOWN
        if not isinstance(item, int | float):
            if getattr(item, "is_Float", False):
                item = float(item)
            elif not isinstance(item, symbolic.Symbolic):
                item = symbolic.read_int(item, "an element of a value")
        if isinstance(item, Partial):
            self.ledger_state = symbolic.NO_CONDITIONS
        elif dtype in INT_RANGES:
            low, high = INT_RANGES[dtype]
            if not low <= item <= high or item != int(item):
                raise ShapeError(f"a tensor of {dtype} cannot hold {item!r}")
        try:
            return item if dtype is None else cast(item, dtype)
        except OverflowError:
            raise ShapeError(f"a tensor of {dtype} cannot hold {item!r}") from None

    @property
    def shape(self) -> tuple[Any, ...] | None:
        """The dims as integers, None or sympy expressions; None if the rank is unknown."""
        return to_public(self.dims)  # type: ignore[no-any-return]

    @property
    def value(self) -> tuple[Any, ...] | None:
        """The elements, flat, with None for an unknown one; None if none is known."""
        return to_public(self.elements)  # type: ignore[no-any-return]

    @property
    def bounds(self) -> tuple[tuple[Any, Any], ...] | None:
        """The least and the most that each dim can be, with None for no upper bound."""
        if type(self.dims) is Unknown:
            return None
        pairs = [(d.low, d.high) if type(d) is Unknown else (d, d) for d in self.dims]
        return to_public(tuple(pairs))  # type: ignore[no-any-return]

    @property
    def numel(self) -> Any:
        """The number of elements: an integer, a sympy expression, or None if it is unknown."""
        return to_public(count_of(self.dims))

    @property
    def nbytes(self) -> Any:
        """The bytes that the elements take, packed, in the same forms. None for strings."""
        return to_public(bytes_of(self.dims, self.dtype))

    @property
    def conditions(self) -> tuple[Any, ...]:
        """What the named dims must satisfy for the calls that led here to be valid."""
        return () if self.ledger_state is None else symbolic.public_conditions(self.ledger_state)

    def subs(self, bindings: Mapping[Any, Any] | None = None, /, **named: Any) -> Tensor:
        """This tensor with names replaced. Raises ShapeError if that breaks a condition."""
        if self.ledger_state is None:
            return self
        given = {**(bindings or {}), **named}
        return substituted(self, symbolic.read_subs(given, leaves_of([self]), one_must_match=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tensor):
            return NotImplemented
        return (self.shape, self.dtype, self.value) == (other.shape, other.dtype, other.value)

    def __hash__(self) -> int:
        return hash((self.shape, self.dtype))

    def __repr__(self) -> str:
        parts = [show(self.dims, "None")]
        if self.dtype is not None:
            parts.append(repr(self.dtype))
        if self.elements is not None:
            parts.append(f"value={show(self.elements, 'None')}")
        return f"Tensor({', '.join(parts)})"

    def _repr_latex_(self) -> str:
        return typeset(self.dims, self.dtype, self.elements, self.conditions)

    def _repr_html_(self) -> str | None:
        return with_conditions_folded(repr(self), self.conditions)


def tensor(name: str, dims: Any, dtype: Any, elements: Any = UNKNOWN) -> Tensor:
    """An output of a rule: its dims are checked, and its elements are cast to its dtype.

    A list in place of the elements holds the parts of their range.
    """
    result = _new(Tensor)
    if type(dims) is not tuple:
        result.is_static = False
    else:
        result.is_static = True
        for dim in dims:
            if type(dim) is not int or dim >> 63:
                result.is_static = False
                if type(dim) is not _Dim or dim.depth or dim.low < 0 or dim.high > INT64_MAX:
                    dims = symbolic.shortened(checked_dims(name, dims))
                    break
        if len(dims) > MAX_RANK:
            raise ShapeError(f"{name} would have {len(dims)} dims; the most is {MAX_RANK}")
    result.dims = dims
    result.dtype = dtype if type(dtype) is str else None
    result.ledger_state = result.value_range = None
    if elements is UNKNOWN:
        result.elements = None
    elif type(elements) is list:
        result.elements = None
        result.value_range = stored_range(elements, dims, result.dtype)
        result.is_static &= result.value_range is None
    else:
        result.elements = _stored(name, result, elements)
        result.is_static &= _is_static_value(result)
    return result


def scalars_of(x: Tensor) -> tuple[Any, ...]:
    """Its dims, the bounds of the unknown ones, and its elements or their range."""
    scalars = () if type(x.dims) is Unknown else x.dims
    for dim in scalars:
        if type(dim) is Unknown:
            scalars += (dim.low, dim.high)
    return scalars + (x.value_range.parts if x.value_range else x.elements or ())


def leaves_of(tensors: Iterable[Tensor | None]) -> set[symbolic.Atom]:
    """The names in these tensors and in their conditions."""
    found: set[symbolic.Atom] = set()
    for x in tensors:
        if x is not None and x.ledger_state is not None:
            found.update(x.ledger_state.link.leaves, symbolic.all_leaves(scalars_of(x)))
    return found


def substituted(x: Tensor, values: Mapping[str, Any]) -> Tensor:
    """`subs`, for bindings that have been read."""
    if x.ledger_state is None:
        return x
    conditions = symbolic.substitute_conditions(x.ledger_state, values, scalars_of(x))
    try:
        dims = _substitute(x.dims, values)
    except ZeroDivisionError:
        raise ShapeError(f"{x.dims} divides by zero at {values}") from None
    try:
        elements = _substitute(x.elements, values)
        if x.value_range:
            elements = [*_substitute(x.value_range.parts, values)]
    except FAILURES:
        elements = None
    result = tensor("the result", dims, x.dtype, UNKNOWN if elements is None else elements)
    result.ledger_state, result.__class__ = conditions, type(x)
    return result


def _is_static_value(x: Tensor) -> bool:
    if not x.elements:
        return True
    return x.dtype is not None and _KNOWN_ELEMENTS.issuperset(map(type, x.elements))


_KNOWN_ELEMENTS = frozenset((int, float, bool))


_new = object.__new__
_Dim = symbolic.Dim


def checked_dims(name: str, dims: Any) -> Any:
    """The shape of the output `name`, once no dim of it is negative or beyond int64."""
    if type(dims) is tuple:
        for dim in dims:
            if type(dim) is int:
                if dim > INT64_MAX:
                    raise ShapeError(f"{name} would have the shape {dims}, with a dim beyond int64")
                if dim >= 0:
                    continue
            elif type(dim) is Unknown or symbolic.assume_dim(dim):
                continue
            raise NegativeDim(f"{name} would have the shape {dims}, with a negative dim")
    return dims


def _stored(name: str, result: Tensor, elements: tuple[Any, ...]) -> tuple[Any, ...] | None:
    count = known_count(result.dims)
    if count is None:
        return None
    if len(elements) != count:
        raise FormulaError(f"the value of {name} has {len(elements)} elements, not {count}")
    dtype = result.dtype
    if dtype == "int64":
        for item in elements:
            if type(item) is not int or not -INT64_MAX <= item <= INT64_MAX:
                break
        else:
            return elements
    if dtype is not None:
        try:
            elements = tuple([_held(item, dtype) for item in elements])
        except OverflowError:
            return None
    else:
        # No dtype holds an integer of more than 64 bits.
        fits = range(-(2**63), 2**64).__contains__
        elements = tuple([UNKNOWN if type(n) is int and not fits(n) else n for n in elements])
    for item in elements:
        if type(item) is not Unknown:
            return elements
    return None if elements else elements


def _held(item: Any, dtype: str) -> Any:
    """`cast`, except that a formula is required to fit an int32 rather than wrapped into one.

    Many exporters compute shapes in int32, and a wrapped formula could be any number, 0 and -1
    included, so that little would be known of whatever it shapes.
    """
    if dtype == "int32" and type(item) in (symbolic.Dim, symbolic.Real):
        whole = math.trunc(item)
        low, high = INT_RANGES[dtype]
        if symbolic.require((whole >= low) & (whole <= high)):
            return whole
    return cast(item, dtype)


def known_count(dims: Any) -> int | None:
    """The number of elements, if every dim is known."""
    if type(dims) is not tuple:
        return None
    count = 1
    for dim in dims:
        if type(dim) is not int:
            return None
        count *= dim
    return count


def count_of(dims: Any) -> Any:
    """The number of elements as an integer, a formula or UNKNOWN."""
    if type(dims) is not tuple:
        return UNKNOWN
    return 0 if any(type(dim) is int and not dim for dim in dims) else math.prod(dims)


def bytes_of(dims: Any, dtype: str | None) -> Any:
    count, bits = count_of(dims), BITS.get(dtype or "")
    if not bits:
        return 0 if type(count) is int and not count else UNKNOWN
    return (count * bits + 7) // 8 if bits % 8 else count * (bits // 8)


def as_tensor(source: Any) -> Tensor:
    """A Tensor from a tuple of dims, or from anything with a `shape` and a `dtype`."""
    if isinstance(source, Tensor):
        return source
    if isinstance(source, tuple | list):
        return Tensor(source)
    if not (hasattr(source, "shape") and hasattr(source, "dtype")):
        raise ShapeError(
            f"an input is a tuple of dims, a Tensor, an array or a number, not {source!r}"
        )
    if hasattr(source, "ledger_state"):
        # A Tensor of another copy of this runtime.
        is_alike = vars(type(source)).get("_FORMAT") == Tensor._FORMAT
        if is_alike and (source.ledger_state is not None or not source.is_static):
            return translated(source)  # type: ignore[no-any-return]
        return Tensor(source.shape, source.dtype, source.value)
    small = holds_data(source) and math.prod(source.shape) <= MAX_VALUE
    return Tensor(source.shape, source.dtype, source if small else None)


def to_public(value: Any) -> Any:
    """A formula's result as users see it: None for unknown, and sympy for symbolic."""
    if type(value) is tuple:
        for item in value:
            if type(item) is not int:
                return tuple([to_public(item) for item in value])
    elif isinstance(value, Partial):
        return None if type(value) is Unknown else symbolic.to_user(value)
    return value


def show(value: Any, unknown: str = "?") -> str:
    if type(value) is tuple:
        return f"({', '.join(show(item, unknown) for item in value)}{',' * (len(value) == 1)})"
    return unknown if type(value) is Unknown else repr(value)


def _flatten(value: Any) -> list[Any]:
    value = to_python(value)
    if not isinstance(value, list | tuple | range):
        return [value]
    return [leaf for item in value for leaf in _flatten(item)]


def _substitute(value: Any, bindings: Mapping[str, Any]) -> Any:
    if type(value) is tuple:
        return tuple([_substitute(item, bindings) for item in value])
    if type(value) is Unknown and value is not UNKNOWN:
        low, high = _substitute((value.low, value.high), bindings)
        return low if high is not None and (low == high) is True else Unknown(low, high)
    return symbolic.substitute(value, bindings) if isinstance(value, symbolic.Symbolic) else value
