"""These specs keep the calls and the names with which they were released."""

from tests.mindspore_specs.reasons import lax, signature, strict

_VARIADIC = "The spec was released with separate tensors in place of the list."
_NAMED = "The spec was released with the name `output`."

DIFFERENCES = [
    signature("Concat", _VARIADIC, fault="tensors is of type list"),
    signature("Split", _VARIADIC, fault="output 0 is of type list"),
    signature("Concat", _NAMED, fault="output 0 is named out"),
    signature("ResizeNearestNeighbor", _NAMED, fault="output 0 is named image_out"),
    signature(
        "AvgPool",
        "The spec was released with each word in both cases, and two words cannot share a code.",
        fault="pad_mode is an enum with the codes {'valid': 2, 'same': 1, 'VALID': 2, 'SAME': 1}",
    ),
    strict("Gather", "The spec was released with no limit on the rank.", error="8D or lower"),
    lax("Gather", "It does not check the dtype of the indices.", rule="dtype of input_indices"),
    strict(
        "MaxPool",
        "The constructor takes two numbers and stores four. The spec takes both forms.",
        error="a tuple of two positive int numbers",
        when=lambda kernel_size, strides: 4 in (len(kernel_size), len(strides)),
    ),
]
