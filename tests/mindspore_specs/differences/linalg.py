"""Diagonals, factors and solvers."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "InplaceFillDiagonal",
        "It does not check the shape.",
        rule=["len(dims) >= 2", "must all be equal"],
    ),
    lax(
        "CholeskyGrad TriangularSolve",
        "It does not check that the matrices are square.",
        rule="N is",
    ),
    lax(
        "CholeskyGrad",
        "It checks neither ranks nor batch dims.",
        rule=["its rank must be", "batch is"],
    ),
    lax(
        "LstsqV2Grad TriangularSolve", "It does not compare the dtypes.", rule="must have one dtype"
    ),
    lax("TraceV2Grad", "It does not check the dtype of the shape.", rule="the dtype of shape"),
]
