"""The layer norm of a sum."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "AddLayerNormV2 AddLayerNormGrad",
        "It does not compare the shapes.",
        rule=["x2: ", "gamma: "],
    ),
    lax("AddLayerNormV2", "It does not compare the shapes.", rule="beta: "),
    lax(
        "AddLayerNormGrad",
        "It does not compare the shapes.",
        rule=["dy: ", "x1: ", "rstd: ", "mean: ", "dsumOptional: "],
    ),
]
