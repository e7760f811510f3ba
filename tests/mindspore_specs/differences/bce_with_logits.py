"""The gradient of BCEWithLogitsLoss."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "BinaryCrossEntropyWithLogitsBackward",
        "It does not compare the shapes.",
        rule=["(*dims)", "does not broadcast"],
    ),
]
