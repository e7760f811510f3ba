# Copied here by opgen, as support for the generated code. Do not edit.
"""The dtypes, by numpy's and ml_dtypes' names, and the conversion of elements to them."""

import math
import struct
from typing import Any

from . import symbolic
from .errors import ShapeError
from .unknown import UNKNOWN, Partial, Unknown

BITS: dict[str, int] = {
    "bool": 8,
    **{f"int{bits}": bits for bits in (2, 4, 8, 16, 32, 64)},
    **{f"uint{bits}": bits for bits in (2, 4, 8, 16, 32, 64)},
    "float4_e2m1fn": 4,
    "float6_e2m3fn": 6,
    "float6_e3m2fn": 6,
    "float8_e4m3fn": 8,
    "float8_e4m3fnuz": 8,
    "float8_e5m2": 8,
    "float8_e5m2fnuz": 8,
    "float8_e8m0fnu": 8,
    "bfloat16": 16,
    "float16": 16,
    "float32": 32,
    "float64": 64,
    "complex64": 64,
    "complex128": 128,
    "string": 0,
}

GROUPS: dict[str, tuple[str, ...]] = {
    "float": tuple(name for name in BITS if "float" in name),
    "int": tuple(name for name in BITS if name.startswith("int")),
    "uint": tuple(name for name in BITS if name.startswith("uint")),
    "complex": ("complex64", "complex128"),
    "number": tuple(name for name in BITS if name not in ("bool", "string")),
}

INT_RANGES: dict[str, tuple[int, int]] = {
    **{name: (-(2 ** (BITS[name] - 1)), 2 ** (BITS[name] - 1) - 1) for name in GROUPS["int"]},
    **{name: (0, 2 ** BITS[name] - 1) for name in GROUPS["uint"]},
}


def dtype_name(dtype: object) -> str:
    """The name of a dtype given as a string, or as numpy's, PyTorch's or MindSpore's object."""
    if isinstance(dtype, str):
        name = dtype
    elif getattr(dtype, "kind", None) in ("U", "S", "O", "T"):
        name = "string"
    elif hasattr(dtype, "byteorder"):
        # As text, a big-endian float32 is `>f4`.
        name = getattr(dtype, "name", "")
    else:
        name = getattr(dtype, "__name__", None) or str(dtype).removeprefix("torch.").lower()
    if name not in BITS:
        raise ShapeError(f"{name!r} is not a dtype; the dtypes are {', '.join(BITS)}")
    return name


def bit_width(dtype: Any) -> Any:
    if type(dtype) is Unknown:
        return UNKNOWN
    if dtype == "string":
        raise ShapeError("a string has no fixed size")
    return BITS[dtype]


def itemsize(dtype: Any) -> Any:
    return (bit_width(dtype) + 7) // 8


def _round_to(code: str, number: float) -> float:
    try:
        return float(struct.unpack(code, struct.pack(code, number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def _round_to_bfloat16(single: float) -> float:
    """Keeps the upper half of a float32, with ties to even. Kernels come by way of float32 too."""
    if math.isnan(single):
        return single
    (bits,) = struct.unpack("<I", struct.pack("<f", single))
    upper = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    return float(struct.unpack("<f", struct.pack("<I", upper << 16))[0])


def f32(number: Any) -> Any:
    """The float32 nearest to `float(number)`."""
    if isinstance(number, Partial):
        return UNKNOWN if type(number) is Unknown else symbolic.round_f32(to_float(number))
    return _round_to("<f", float(number))


def to_float(number: Any) -> Any:
    if isinstance(number, Partial):
        if type(number) is Unknown:
            return UNKNOWN
        return number if isinstance(number, symbolic.Real) else symbolic.to_float(number)
    return float(number)


def to_int(number: Any) -> Any:
    """Python's `int`, which truncates."""
    if type(number) is symbolic.Cond:
        return symbolic.select(number, 1, 0)
    return math.trunc(number)


def cast(number: Any, dtype: Any) -> Any:
    """An element as a tensor of this dtype holds it.

    Integers wrap. The result is unknown where kernels differ or formulas cannot follow: a float
    outside the integer type's range, and all but bool, integers and floats of 16 to 64 bits.
    """
    if type(number) is Unknown or type(dtype) is Unknown:
        return UNKNOWN
    if dtype in INT_RANGES:
        return _cast_to_int(number, *INT_RANGES[dtype])
    if dtype == "bool":
        return number if type(number) is symbolic.Cond else number != 0
    if dtype == "float64":
        return to_float(number)
    if dtype == "float32":
        # Going through a double would round twice.
        return UNKNOWN if type(number) is int and abs(number) > 2**53 else f32(number)
    if dtype == "float16" and not isinstance(number, Partial):
        return _round_to("<e", float(number))
    if dtype == "bfloat16" and not isinstance(number, Partial):
        return _round_to_bfloat16(f32(number))
    return UNKNOWN


def _cast_to_int(number: Any, low: int, high: int) -> Any:
    if isinstance(number, float):
        return int(number) if low - 1 < number < high + 1 else UNKNOWN
    number = to_int(number)
    if type(number) is not int and high >= 2**63 - 1 and low < 0:
        # A formula of dims that left int64 could not be a dim again.
        return number
    if (number >= low) is True and (number <= high) is True:
        return number
    return (number - low) % (high - low + 1) + low
