"""Reads other libraries' numbers and arrays without importing those libraries."""

import sys
from typing import Any

from .errors import ShapeError
from .limits import MAX_VALUE


def refuse_fake(value: Any) -> None:
    """Asking a traced tensor for its data would add guards or symbols to the caller's program."""
    if hasattr(value, "fake_mode") or getattr(value, "is_meta", False) is True:
        raise ShapeError(f"{value!r} holds no data, so it can only be passed as an input")


def holds_data(array: Any) -> bool:
    """Whether this is numpy's array, or a plain PyTorch tensor whose elements can be read at once.

    A subclass may be traced, and reading from another device would wait for it.
    """
    torch = sys.modules.get("torch")
    if torch is None or type(array) not in (torch.Tensor, torch.nn.Parameter):
        return hasattr(array, "__array_interface__")
    if not array.is_cpu or array.layout != torch.strided or array.is_quantized or array.is_nested:
        return False
    try:
        return array.numel() <= MAX_VALUE and array.tolist() is not None
    except RuntimeError:
        # The tensors of `vmap` have no storage, and some dtypes no Python type.
        return False


def to_python(value: Any) -> Any:
    """An array as nested lists, and an array's scalar as Python's. Anything else stays."""
    if not hasattr(value, "tolist"):
        return value
    refuse_fake(value)
    if not getattr(getattr(value, "dtype", None), "isnative", True):
        # ml_dtypes' own `tolist` ignores the byte order.
        value = value.byteswap().view(value.dtype.newbyteorder())
    return value.tolist()
