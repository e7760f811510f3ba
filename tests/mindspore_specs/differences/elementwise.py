"""The elementwise functions of one or more tensors."""

from tests.mindspore_specs.reasons import lax, wrong

_WIDE_UNSIGNED = ("uint16", "uint32", "uint64")


def _is_lifted_scalar(tensor, number):
    is_lifted = tensor.dtype == "bool" or ("int" in tensor.dtype and isinstance(number, float))
    return tensor.shape == () and is_lifted


DIFFERENCES = [
    lax(
        "Erf Erfc Expm1",
        "It gives the result an integer dtype, for every integer input but int64.",
        rule="dtype of input",
    ),
    lax(
        "Log Log1p Log2 Log10 Exp2 Erfinv Sigmoid",
        "It gives the result an integer dtype, for an input of uint16, uint32 or uint64.",
        rule="dtype of input",
    ),
    lax("Atan2Ext", "It gives angles as uint16, uint32 or uint64.", rule="T in mixable"),
    lax("Atan2", "It gives the angles of integers as integers.", rule="T in floats"),
    lax("Logit LogAddExp2", "It gives the result an integer input's dtype.", rule="dtype of input"),
    lax("Angle", "It takes real numbers, and answers float64 for all.", rule="dtype of input"),
    lax(
        "BitwiseAndTensor BitwiseOrTensor BitwiseXorTensor",
        "It refuses floats, but takes complex numbers.",
        rule="dtype of input",
    ),
    lax(
        "BitwiseNot BitwiseAndScalar BitwiseOrScalar BitwiseXorScalar",
        "It takes a tensor of floats or complex numbers.",
        rule="dtype of input",
    ),
    lax(
        "BitwiseAndScalar BitwiseOrScalar BitwiseXorScalar",
        "It takes a float for the number.",
        rule="other must be an integer",
    ),
    lax(
        "RemainderTensorScalar XLogYScalarOther",
        "It takes complex numbers, and may answer float32 for them.",
        rule="dtype of input",
    ),
    lax(
        "XLogYScalarSelf",
        "It takes complex numbers, and answers float32 for them.",
        rule="dtype of other",
    ),
    wrong(
        "FloorDivScalar FmodScalar",
        "A float makes the result float32, except with uint16, uint32 and uint64.",
        when=lambda input, other: input.dtype in _WIDE_UNSIGNED and isinstance(other, float),
    ),
    wrong(
        "PowTensorScalar",
        "If the number lifts the dtype of a tensor of rank 0, it gives a number and no tensor.",
        when=lambda input, exponent: _is_lifted_scalar(input, exponent),
    ),
    wrong(
        "PowScalarTensor",
        "If the number lifts the dtype of a tensor of rank 0, it gives a number and no tensor.",
        when=lambda input, exponent: _is_lifted_scalar(exponent, input),
    ),
    lax("SelectV2", "It takes two dtypes, and answers with the first.", rule="must have one dtype"),
    lax("Select", "It does not check the dtype of the condition.", rule="dtype of condition"),
    lax("MaskedFillScalar", "It does not check the dtype of the mask.", rule="dtype of mask"),
]
