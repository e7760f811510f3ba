"""The gradient of Swiglu."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "SwigluGrad",
        "It checks neither the axis nor the shapes.",
        rule=["but its gradient is", "cannot be halved", "axis must be at"],
    ),
]
