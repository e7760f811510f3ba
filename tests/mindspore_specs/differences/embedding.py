"""The gradient of an embedding."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("EmbeddingDenseBackward", "It does not compare the shapes.", rule="indices: "),
    lax(
        "EmbeddingDenseBackward",
        "It takes a count of -1 for an unknown dim.",
        rule="num_weights must be",
    ),
]
