"""Padding with a number."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "ConstantPadND", "It takes a resulting dim of -1 for an unknown one.", rule="cuts off more"
    ),
]
