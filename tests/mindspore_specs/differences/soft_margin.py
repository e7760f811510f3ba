"""The logistic loss."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "SoftMarginLossGrad",
        "It does not compare the shapes.",
        rule=["(*dims)", "does not broadcast"],
    ),
]
