"""Dropout with a mask of bits."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    strict(
        "DropoutExt",
        "It refuses an empty tensor.",
        error="must be greater than 0",
        when=lambda input: 0 in input.shape,
    ),
    lax(
        "DropoutDoMaskExt DropoutGradExt",
        "It does not check that the mask has a bit for each element.",
        rule="mask: ",
    ),
    lax(
        "DropoutGenMaskExt DropoutGradExt",
        "It does not check that p is a probability.",
        rule="p must be at",
    ),
]
