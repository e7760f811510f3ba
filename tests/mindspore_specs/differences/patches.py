"""Windows as columns."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "Col2ImGrad Im2ColExt",
        "It rounds a negative count of windows up to 1.",
        rule="does not fit",
    ),
]
