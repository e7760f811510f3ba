# Copied here by opgen, as support for the generated code. Do not edit.
"""What generated Python runs on. It needs only the standard library, and is copied beside it.

These functions define what formulas mean; `cpp/` mirrors them name by name.
"""

from math import ceil, floor

from .arithmetic import *
from .attributes import *
from .bits import bit_and, bit_length, bit_or, shift_left, shift_right
from .call import HANDED_ON, Exported, exported, rule_of
from .dtypes import *
from .einsum_equation import einsum
from .errors import ShapeError, refuse
from .inputs import is_given, is_number, listed
from .logic import *
from .promotion import dtype_of_number, priority_of, promote
from .ranges import or_range, value_range
from .results import Results, is_made, results, tensor_list, tensors
from .sequences import *
from .shapes import *
from .signature import Attribute, Input, Output, Signature
from .static import *
from .tensor_type import Tensor, checked_dims, tensor
from .unknown import UNKNOWN
from .values import *
