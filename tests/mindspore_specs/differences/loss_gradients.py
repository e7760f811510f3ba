"""The gradients of losses that broadcast."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("KLDivGrad", "It does not compare the shapes.", rule="do not broadcast"),
    lax(
        "KLDivGrad L1LossBackwardExt MSELossGradExt",
        "It does not look at the shape of the loss's gradient.",
        rule="does not broadcast",
    ),
]
