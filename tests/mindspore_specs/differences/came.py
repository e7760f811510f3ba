"""The CAME optimizer."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("ApplyCamePart1", "It takes a scalar for a matrix of unknown dims.", rule="grad: "),
]
