"""Python's indexing by tensors."""

from tests.mindspore_specs.reasons import lax, wrong

_ALL = "Index InnerIndex InnerInplaceIndexPut InplaceIndexPut"

DIFFERENCES = [
    lax(_ALL, "It does not check the dtypes of the indices.", rule="the indices must be int32"),
    lax(_ALL, "It takes an empty list of indices.", rule="needs at least one tensor"),
    lax(
        "Index InplaceIndexPut",
        "It does not check a mask's shape.",
        rule=["a mask must have", "must span at least"],
    ),
    lax(
        "InnerInplaceIndexPut InplaceIndexPut",
        "It does not compare the dtypes.",
        rule="must have one dtype",
    ),
    lax(
        "InplaceIndexPut",
        "It does not check the shapes.",
        rule=["do not stretch", "do not broadcast", "from an empty axis"],
    ),
    wrong(
        "Index",
        "With a mask it leaves all unknown, even where the indices fix the shape.",
        when=lambda indices: (
            any(i.dtype in ("bool", "uint8") for i in indices)
            and any(
                0 in i.shape or (i.dtype.startswith("int") and max(i.shape, default=1) > 1)
                for i in indices
                if len(i.shape) < 9
            )
        ),
    ),
    lax(
        "InnerIndex InnerInplaceIndexPut",
        "It takes a list that keeps every axis whole.",
        rule="there must be an index",
    ),
]
