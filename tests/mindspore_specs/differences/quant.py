"""Quantization with a given scale."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("QuantV2", "It does not compare the shapes.", rule=["offset: ", "do not broadcast"]),
]
