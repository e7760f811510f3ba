"""Columns as windows."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax("Col2ImExt", "It rounds a negative count of windows up to 1.", rule="does not fit"),
]
