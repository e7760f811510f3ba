"""Rotary position embeddings."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "RotaryPositionEmbedding RotaryPositionEmbeddingGrad",
        "It does not compare the shapes.",
        rule=["sin: ", "do not broadcast"],
    ),
    lax("RotaryPositionEmbeddingGrad", "It does not compare the shapes.", rule="dx: "),
]
