"""The gradient of LayerNormV3."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "LayerNormGradV3",
        "It does not compare the shapes.",
        rule=["(*dims)", "(*statistics)", "but must be"],
    ),
    lax(
        "LayerNormGradV3",
        "It does not check the axes.",
        rule=["begin_norm_axis must be", "begin_params_axis must be"],
    ),
]
