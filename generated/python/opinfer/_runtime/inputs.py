# Copied here by opgen, as support for the generated code. Do not edit.
"""What a call may pass besides single tensors: numbers in their place, and lists of them."""

from __future__ import annotations

from typing import Any

from .errors import ShapeError
from .foreign import to_python
from .promotion import NUMBER_DTYPES, kind_of
from .signature import Input, Signature
from .tensor_type import Tensor, as_tensor
from .unknown import UNKNOWN, Unknown

# The dtypes that numbers take where no tensor decides, best first.
_FOR_NUMBERS = (
    *("bool", "int64", "int32", "int16", "int8", "uint64", "uint32", "uint16", "uint8"),
    *("float64", "float32", "float16", "bfloat16", "complex128", "complex64"),
)

# Stands for None in a list. As nothing is known of it, it passes every pattern.
GAP = Tensor(None)


class Number(Tensor):
    """Python numbers in place of a tensor. Their dtype yields to that of tensors."""

    __slots__ = ()
    is_number = True

    def __repr__(self) -> str:
        if self.dims or self.elements is None:
            return super().__repr__()
        return repr(self.elements[0])


def is_number(x: Any) -> Any:
    return UNKNOWN if type(x) is Unknown else x.is_number


def is_given(item: Any) -> Any:
    return UNKNOWN if type(item) is Unknown else item is not GAP


def listed(tensors: Any) -> tuple[Tensor, ...]:
    """The tensors that a list is known to have."""
    return tensors if type(tensors) is tuple else ()


def dtype_for_numbers(names: str, allowed: frozenset[str], numbers: list[Any], found: Any) -> Any:
    """The dtype of inputs that are numbers, where the tensors beside them have `found`, if any."""
    own = max((x.dtype for x in numbers), key=kind_of)
    if type(found) is Unknown:
        return found
    options = [found] if found else [dtype for dtype in _FOR_NUMBERS if dtype in allowed]
    for dtype in options:
        if kind_of(dtype) >= kind_of(own):
            return dtype
    what = ("a truth value", "an integer", "a float", "a complex number")[kind_of(own)]
    raise ShapeError(
        f"the dtype of {names} cannot hold {what}{f', as it is {found}' * bool(found)}"
    )


def read_inputs(signature: Signature, given: tuple[Any, ...], attrs: dict[str, Any]) -> list[Any]:
    """One item for each input, as the rule takes it. Inputs by keyword are taken out of `attrs`."""
    fixed = signature.fixed_inputs
    inputs = [
        _list(fixed[at], x) if at < len(fixed) and fixed[at].is_list else _one(x)
        for at, x in enumerate(given)
    ]
    for at, declared in enumerate(fixed):
        if declared.kind != "tensor" and (value := attrs.pop(declared.keyword, None)) is not None:
            inputs += [None] * (at + 1 - len(inputs))
            if inputs[at] is not None:
                raise ShapeError(f"the input {declared.name} is given twice")
            inputs[at] = _numbers(declared, value)
    return signature.padded(inputs)


def _one(x: Any) -> Tensor | None:
    if type(x) in (bool, int, float, complex):
        return Number((), NUMBER_DTYPES[(bool, int, float, complex).index(type(x))], [x])
    return None if x is None else as_tensor(x)


def _list(declared: Input, items: Any) -> Any:
    if items is None or items is UNKNOWN or items is ...:
        return items if items is None else UNKNOWN
    name = declared.name
    if not isinstance(items, list | tuple) or any(isinstance(x, int | float | str) for x in items):
        raise ShapeError(f"{name} is a list of tensors, such as [(2, 3), (2, 4)], not {items!r}")
    if not declared.optional_items and any(x is None or x is GAP for x in items):
        raise ShapeError(f"the list {name} cannot hold None")
    return tuple([GAP if x is None else as_tensor(x) for x in items])


def _numbers(declared: Input, value: Any) -> Tensor:
    if isinstance(value, Tensor):
        return value
    dtype = "int64" if declared.kind.startswith("int") else "float64"
    value = to_python(value)
    try:
        if isinstance(value, list | tuple | range):
            return Number((len(value),), dtype, value)
        return Number((), dtype, [value])
    except ShapeError as error:
        raise ShapeError(f"{declared.name} must be of type {declared.kind}: {error}") from None
