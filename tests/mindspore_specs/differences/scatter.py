"""Ops that write where an index points."""

from tests.mindspore_specs.reasons import lax, strict

DIFFERENCES = [
    lax(
        "InplaceScatterSrc InplaceScatterSrcReduce InplaceScatterValue InplaceScatterValueReduce",
        "It checks neither the axis nor the index's shape.",
        rule=["dim must be at", "len(places) == len(dims)", "off the axis"],
    ),
    lax(
        "InplaceScatterAdd InplaceScatterSrc InplaceScatterSrcReduce ScatterAddExt",
        "It does not hold the index against the source.",
        rule="must fit in src",
    ),
    lax(
        "InplaceScatterAdd InplaceScatterSrc InplaceScatterSrcReduce",
        "It does not compare the dtypes.",
        rule="must have one dtype",
    ),
    lax(
        "InplaceScatterSrc InplaceScatterSrcReduce InplaceScatterValue InplaceScatterValueReduce "
        "Scatter ScatterAddExt ScatterValue",
        "It does not check the index's dtype.",
        rule="the dtype of index",
    ),
    strict(
        "InplaceScatterAdd ScatterAddExt",
        "It refuses the scalar that the other scatter ops take.",
        error="must be in [0,0)",
    ),
]
