"""The only way from here to the runtime, so that a copy needs only these imports redirected."""

from opgen.runtime.call import explain, tensors
from opgen.runtime.dtypes import BITS, INT_RANGES
from opgen.runtime.errors import FAILURES, FormulaError, ShapeError
from opgen.runtime.limits import INT64_MAX, MAX_VALUE
from opgen.runtime.signature import Attribute, Input, Signature
from opgen.runtime.tensor_type import Tensor, known_count, tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

__all__ = [
    "BITS",
    "FAILURES",
    "INT64_MAX",
    "INT_RANGES",
    "MAX_VALUE",
    "UNKNOWN",
    "Attribute",
    "FormulaError",
    "Input",
    "ShapeError",
    "Signature",
    "Tensor",
    "Unknown",
    "explain",
    "known_count",
    "tensor",
    "tensors",
]
