"""Ops that find distinct elements."""

from tests.mindspore_specs.reasons import wrong

_EMPTY = "It leaves the count unknown where there is nothing to count."

DIFFERENCES = [
    wrong("InnerUnique Unique2", _EMPTY, when=lambda input: 0 in input.shape),
    wrong("UniqueDim", _EMPTY, when=lambda input, dim: input.shape[dim] == 0),
]
