"""Reductions, sorts and counts."""

from tests.mindspore_specs.reasons import lax, wrong

DIFFERENCES = [
    lax(
        "BincountExt",
        "It checks none of its arguments.",
        rule=["its rank must be 1", "minlength must be", "N is", "the dtype of input"],
    ),
    lax("Kthvalue", "It does not check `k`.", rule="k must be at"),
    lax(
        "TopkExt",
        "It does not check `k` for a scalar or an empty input.",
        rule=["k must be at", "has fewer than"],
        when=lambda input: not input.shape or 0 in input.shape,
    ),
    lax(
        "CountNonZero LinalgVectorNorm LogSumExp LpNormV2 Nansum Norm Std StdMean Var VarMean",
        "It lets an axis be listed twice.",
        rule="lists an axis twice",
    ),
    lax("ArgSort", "It does not check the axis.", rule="dim must be at"),
    wrong(
        "SortExt",
        "It gives a scalar's index as a number, not a tensor.",
        when=lambda input: not input.shape,
    ),
    wrong(
        "TopkExt",
        "It ignores `k` for an empty input.",
        when=lambda input, k, dim: 0 in input.shape and input.shape[dim] != k,
    ),
]
