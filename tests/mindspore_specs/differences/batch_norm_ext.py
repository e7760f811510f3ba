"""The gradient of BatchNormExt."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "BatchNormGradExt",
        "It does not compare the shapes.",
        rule=[
            "dout: ",
            "input: (",
            "input: ",
            "weight: ",
            "running_mean: ",
            "running_var: ",
            "saved_mean: ",
            "saved_rstd: ",
        ],
    ),
    lax(
        "BatchNormGradExt",
        "It does not check the length of the mask.",
        rule="length of output_mask",
    ),
]
