"""Quantization row by row."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("DynamicQuantExt", "It does not compare the shapes.", rule="smooth_scales: "),
    lax(
        "DynamicQuantExt",
        "It takes a vector, and gives its scale as a number, not as a tensor.",
        rule="len(rows) >= 1",
    ),
]
