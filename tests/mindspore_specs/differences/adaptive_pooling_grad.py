"""The gradients of pooling to a given size."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("AdaptiveAvgPool2DGradExt", "It does not compare the shapes.", rule="(*batch, H, W)"),
    lax(
        "AdaptiveAvgPool3DGradExt",
        "It does not compare the shapes.",
        rule=["input: ", "input_grad: ", "len(batch) <= 2"],
    ),
]
