"""Ops that pick by indices or masks."""

from tests.mindspore_specs.reasons import lax, strict, wrong

_INDEX = "It does not check that the indices are integers."

DIFFERENCES = [
    lax("GatherNd GatherNdExt ScatterNd", _INDEX, rule="the dtype of indices"),
    lax("GatherDGradV2 IndexSelect Take", _INDEX, rule="the dtype of index"),
    lax("OneHotExt", _INDEX, rule="the dtype of tensor"),
    lax(
        "InplaceMaskedScatter MaskedSelectGrad",
        "It does not check the mask's dtype.",
        rule="the dtype of mask",
    ),
    lax(
        "GatherDGradV2 InplaceMaskedScatter MaskedScatter MaskedSelectGrad TensorCopySlices",
        "It does not compare the dtypes.",
        rule="must have one dtype",
    ),
    lax("InplaceMaskedScatter", "It does not check the mask's shape.", rule="does not stretch"),
    lax("OneHotExt", "It does not check that the two values are single.", rule="numel(on_value)"),
    wrong(
        "InnerNonZero NonZeroExt",
        "It leaves the count unknown for an empty input, where it is 0.",
        when=lambda input: 0 in input.shape,
    ),
    strict(
        "IndexSelect", "For a scalar it takes the axis 0 but not -1.", error="must be in '[0, 0)'"
    ),
]
