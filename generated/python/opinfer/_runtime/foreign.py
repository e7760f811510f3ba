# Copied here by opgen, as support for the generated code. Do not edit.
"""Reads other libraries' numbers and arrays without importing those libraries."""

from typing import Any

from .errors import ShapeError


def refuse_fake(value: Any) -> None:
    """Asking a traced tensor for its data would add guards or symbols to the caller's program."""
    if hasattr(value, "fake_mode") or getattr(value, "is_meta", False) is True:
        raise ShapeError(f"{value!r} holds no data, so it can only be passed as an input")


def to_python(value: Any) -> Any:
    """An array as nested lists, and an array's scalar as Python's. Anything else stays."""
    if not hasattr(value, "tolist"):
        return value
    refuse_fake(value)
    if not getattr(getattr(value, "dtype", None), "isnative", True):
        # ml_dtypes' own `tolist` ignores the byte order.
        value = value.byteswap().view(value.dtype.newbyteorder())
    return value.tolist()
