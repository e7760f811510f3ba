"""The transposed convolution."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "ConvTranspose2D",
        "It takes an empty kernel or result.",
        rule=["leaves nothing", "is empty"],
    ),
    lax(
        "ConvTranspose2D",
        "It checks neither the channels nor the bias.",
        rule=["but the filters read", "not divisible", "bias: "],
    ),
]
