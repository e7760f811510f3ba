"""The fully connected layer."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("Dense", "It does not compare the bias with the weight.", rule="bias does not broadcast"),
]
