"""The gradient of Softmax."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("SoftmaxBackward", "It does not compare the shapes.", rule="(*dims)"),
]
