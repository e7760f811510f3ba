# Copied here by opgen, as support for the generated tests. Do not edit.
"""The only way from here to the runtime, so that a copy needs only these imports redirected."""

from opinfer._runtime.call import explain
from opinfer._runtime.dtypes import BITS, INT_RANGES, f32
from opinfer._runtime.errors import FAILURES, FormulaError, ShapeError
from opinfer._runtime.inputs import GAP, Number, read_inputs
from opinfer._runtime.limits import INT64_MAX, MAX_VALUE
from opinfer._runtime.promotion import NUMBER_DTYPES
from opinfer._runtime.results import flat, named_outputs, tensors
from opinfer._runtime.signature import Attribute, Input, Signature
from opinfer._runtime.tensor_type import Tensor, known_count, tensor
from opinfer._runtime.unknown import UNKNOWN, Unknown

__all__ = [
    "BITS",
    "FAILURES",
    "GAP",
    "INT64_MAX",
    "INT_RANGES",
    "MAX_VALUE",
    "NUMBER_DTYPES",
    "UNKNOWN",
    "Attribute",
    "FormulaError",
    "Input",
    "Number",
    "ShapeError",
    "Signature",
    "Tensor",
    "Unknown",
    "explain",
    "f32",
    "flat",
    "known_count",
    "named_outputs",
    "read_inputs",
    "tensor",
    "tensors",
]
