"""The convolutions that take a bias."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    lax(
        "Conv1DExt Conv2DExt Conv3DExt Conv1DPadding Conv2DPadding Conv3DPadding",
        "It does not look at the bias.",
        rule="bias: ",
    ),
    lax(
        "Conv1DExt Conv2DExt Conv3DExt Conv1DPadding Conv2DPadding Conv3DPadding",
        "It takes an empty kernel.",
        rule="is empty",
    ),
    lax("Conv1DExt Conv2DExt", "It does not divide the filters into groups.", rule="not divisible"),
    lax(
        "Conv2DExt Conv2DPadding Conv3DPadding",
        "It rounds down the channels of a group.",
        rule="but the filters read",
    ),
    lax(
        "Conv1DPadding Conv2DPadding Conv3DPadding",
        "It gives an empty result where the kernel does not fit.",
        rule="does not fit",
    ),
    lax("Conv3DExt Conv3DPadding", "It takes two numbers for three dims.", rule="a list must have"),
    strict(
        "Conv1DPadding Conv2DPadding Conv3DPadding Conv3DExt",
        "It refuses a weight with no filters.",
        error="out_channels",
    ),
    strict(
        "Conv3DPadding",
        "It refuses to pad by as much as the kernel's size.",
        error="pad should be less",
    ),
]
