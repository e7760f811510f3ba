# Copied here by opgen, as support for the generated code. Do not edit.
"""What generated Python runs on. It needs only the standard library, and is copied beside it.

These functions define what formulas mean; `cpp/` mirrors them name by name.
"""

from math import ceil, floor

from .arithmetic import (
    ceil_div,
    clamp,
    isqrt,
    max_of,
    maximum,
    min_of,
    minimum,
    power,
    prod,
    sum_of,
    trunc_div,
    unknown_dim,
    whole,
)
from .attributes import (
    bool_attr,
    count_attr,
    dtype_attr,
    float_attr,
    floats_attr,
    int_attr,
    ints_attr,
    opset_attr,
    str_attr,
    strs_attr,
    tensor_attr,
)
from .call import Exported, exported, rule_of, shortcut_of, tensors
from .dtypes import bit_width, cast, dtype_set, dtypes_by_opset, f32, itemsize, to_float, to_int
from .einsum_equation import einsum
from .errors import ShapeError, refuse
from .logic import (
    all_of,
    any_of,
    at_least,
    at_most,
    both,
    branch,
    contains,
    either,
    equal,
    holds,
    learn,
    negate,
    select,
)
from .ranges import or_range, value_range
from .sequences import (
    concat,
    distinct,
    each,
    each_if,
    fill,
    flatten,
    index_of,
    insert,
    item,
    length,
    positions,
    put,
    range_of,
    remove,
    repeat,
    reverse,
    slice_of,
    sort,
    unpacked,
    with_length,
)
from .shapes import (
    axis_index,
    broadcast,
    broadcast_all,
    broadcast_dims,
    channels_first,
    in_layout,
    match,
    match_pack,
    same,
    same_all,
)
from .static import (
    static_float,
    static_floats,
    static_insert,
    static_int,
    static_ints,
    static_put,
    static_remove,
    static_same,
    static_same_all,
)
from .tensor_type import Tensor, checked_dims, tensor
from .unknown import UNKNOWN
from .values import (
    at,
    bools_of,
    common_dtype,
    dtype_of,
    elements,
    elements_of_each,
    floats_of,
    indices,
    ints_of,
    shape_of,
    value_of,
)
