"""Ops that make vectors and tuples."""

from tests.mindspore_specs.reasons import lax, unrun

DIFFERENCES = [
    unrun(
        "ListToTuple TupleToList",
        "Eager mode does this in Python, and only a graph calls the kernel.",
    ),
    lax(
        "RandpermExt",
        "It does not check the generator's state.",
        rule=["the dtype of seed", "the dtype of offset"],
    ),
]
