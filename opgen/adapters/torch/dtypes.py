"""The dtypes that PyTorch shares with specs, which have the same names in both."""

from __future__ import annotations

from typing import Any

import torch

# Its integers of fewer than 8 bits are placeholders, which no kernel takes.
DTYPES: dict[str, Any] = {
    name: dtype
    for name, dtype in vars(torch).items()
    if isinstance(dtype, torch.dtype) and str(dtype) == f"torch.{name}"
    if not name.removeprefix("u").startswith("int") or dtype.itemsize * 8 == int(name.split("t")[1])
}


def name_of(value: Any) -> str:
    """Of a dtype, a layout, a memory format or a device."""
    return str(value).removeprefix("torch.")


def code_of(dtype: str) -> int | None:
    """The number as which a schema holds a default dtype; None if it cannot hold this one."""
    try:
        schema = torch._C.parse_schema(f"f(ScalarType dtype={dtype}) -> ()")
    except (RuntimeError, ValueError):
        return None
    return int(schema.arguments[0].default_value)
