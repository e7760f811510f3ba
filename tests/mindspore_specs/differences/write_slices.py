"""Ops that write slices along an axis."""

from tests.mindspore_specs.reasons import lax

_ADD = "IndexAddExt InplaceIndexAddExt InplaceIndexCopy"
_FILL = "IndexFillScalar IndexFillTensor InplaceIndexFillScalar InplaceIndexFillTensor"

DIFFERENCES = [
    lax(f"{_ADD} {_FILL}", "It does not check the axis.", rule="dim must be at"),
    lax(
        f"{_ADD} {_FILL} InplacePut",
        "It does not check the index's dtype.",
        rule="the dtype of index",
    ),
    lax(f"{_ADD} InplacePut", "It does not compare the dtypes.", rule="must have one dtype"),
    lax(
        f"{_ADD} InplaceIndexFillScalar InplaceIndexFillTensor",
        "It does not check the index's rank.",
        rule="index.rank <= 1",
    ),
    lax(_ADD, "It does not check the shape of the slices.", rule="the slices to write"),
    lax("InplaceIndexFillTensor", "It does not check the value's rank.", rule="its rank must be 0"),
    lax("InplacePut", "It does not count the indices.", rule="one index for each"),
]
