"""Pooling to a given size."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    strict(
        "AdaptiveAvgPool1D AdaptiveMaxPool1D AdaptiveAvgPool2DExt AdaptiveAvgPool3DExt",
        "It refuses an input with no channels.",
        error="dimension of x must be greater",
    ),
    lax(
        "AdaptiveAvgPool1D AdaptiveMaxPool1D",
        "It takes a size of -1 for an unknown dim.",
        rule="each item of output_size",
    ),
]
