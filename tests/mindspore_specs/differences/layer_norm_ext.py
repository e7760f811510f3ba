"""LayerNormExt and its gradient."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    strict(
        "LayerNormExt",
        "It needs both weight and bias, although they are optional.",
        error="GetShapeVector",
    ),
    lax("LayerNormExt", "It does not compare the input with normalized_shape.", rule="input: "),
    lax(
        "LayerNormGradExt",
        "It does not compare the shapes.",
        rule=[
            "dy: ",
            "does not match (*batch, *normalized_shape)",
            "mean: ",
            "variance: ",
            "beta: ",
            "params == normalized_shape",
        ],
    ),
    lax(
        "LayerNormGradExt",
        "It does not read the two lists.",
        rule=["length of output_mask", "each item of normalized_shape"],
    ),
]
