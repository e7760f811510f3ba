"""Losses that broadcast."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "L1LossExt",
        "It does not compare the shapes if it reduces.",
        rule="do not broadcast",
        when=lambda reduction: reduction != "none",
    ),
]
