"""LayerNormV3."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "LayerNormV3",
        "It does not compare the ranks of gamma and beta.",
        rule=["beta: ", "but must be"],
    ),
]
