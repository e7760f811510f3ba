"""Average pooling with explicit padding."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    strict(
        "AvgPool2D AvgPool3DExt",
        "It refuses an empty dim other than the batch, even where padding fills the windows.",
        error="non-zero dimensions",
    ),
    lax(
        "AvgPool1D AvgPool3DExt",
        "It does not check the lengths of the lists.",
        rule="must each have one number",
    ),
    lax(
        "AvgPool1D AvgPool3DExt",
        "It rounds a negative count of windows toward zero.",
        rule="does not fit",
    ),
    lax(
        "AvgPool1D",
        "It checks neither the rank nor the sign of the padding.",
        rule=["len(dims) <= spatial_rank + 2", "each item of padding"],
    ),
    lax(
        "AvgPool2DGrad AvgPool3DGradExt",
        "It copies the input's shape and checks nothing.",
        rule=[
            "but the gradient has",
            "more than half",
            "must each have one number",
            "each item of",
            "len(dims) <= spatial_rank + 2",
            "divisor_override != 0",
            "does not fit",
        ],
    ),
]
