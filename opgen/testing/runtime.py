"""The only way from here to the runtime, so that a copy needs only these imports redirected."""

from opgen.runtime.call import explain
from opgen.runtime.dtypes import BITS, INT_RANGES, f32
from opgen.runtime.errors import FAILURES, FormulaError, ShapeError
from opgen.runtime.inputs import GAP, Number, read_inputs
from opgen.runtime.limits import INT64_MAX, MAX_VALUE
from opgen.runtime.promotion import NUMBER_DTYPES
from opgen.runtime.results import flat, named_outputs, tensors
from opgen.runtime.signature import Attribute, Input, Signature
from opgen.runtime.tensor_type import Tensor, known_count, tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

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
