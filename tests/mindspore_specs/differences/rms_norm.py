"""The gradient of RmsNorm."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "RmsNormGrad",
        "It does not compare the shapes.",
        rule=["dy: ", "does not match (*batch, *features)", "is not what RmsNorm gives"],
    ),
    lax("AddRmsNorm", "It does not check epsilon.", rule="0 < epsilon <= 1"),
]
