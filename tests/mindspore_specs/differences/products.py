"""Products of matrices and vectors."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    lax(
        "Addbmm Addmm Addmv Baddbmm Cross Dot InplaceAddmm Mm Mv",
        "It does not compare the dtypes.",
        rule="must have one dtype",
    ),
    lax("Addmm Cross", "It does not check the first input's dtype.", rule="the dtype of input"),
    lax(
        "Addbmm Addmm Addmv Baddbmm",
        "It does not hold the input against the product.",
        rule="does not stretch",
    ),
    lax("Addbmm Baddbmm", "It does not compare the batch sizes.", rule="B is"),
    lax("Dot InplaceAddmm Mm", "It does not compare the inner dims.", rule="K is"),
    lax("InplaceAddmm", "It does not hold the input against the product.", rule=["M is", "N is"]),
    lax("Dot InplaceAddmm", "It does not check the ranks.", rule="its rank must be"),
    strict("Addmv", "It refuses a truth value as a factor of numbers.", error="But got Bool"),
]
