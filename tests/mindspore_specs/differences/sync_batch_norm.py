"""The steps of a batch norm over several devices."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "BatchNormReduceGrad BatchNormElemtGrad",
        "It does not compare the shapes.",
        rule=["dout: ", "input: (", "input: ", "mean: ", "invstd: ", "weight: "],
    ),
    lax(
        "BatchNormElemtGrad", "It does not compare the shapes.", rule=["sumd_dy: ", "sum_dy_xmu: "]
    ),
]
