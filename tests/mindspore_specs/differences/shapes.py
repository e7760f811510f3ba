"""Ops that join, split, repeat and reorder."""

from tests.mindspore_specs.reasons import lax, missing, unrun

DIFFERENCES = [
    missing(
        "AsStrided ImagView RealView View ViewDtype",
        "It is a view for eager mode alone, whose infer function only raises an error.",
    ),
    unrun("SequenceConcat", "Its kernel takes a tuple as one object, which only a graph passes."),
    lax(
        "Roll",
        "It checks neither the axes nor how many shifts they need.",
        rule=["each item of dims", "shift"],
    ),
    lax("Repeat", "A negative count passes on an empty axis.", rule="repeats must be at least 0"),
    lax("RepeatInterleaveGrad", "It takes a scalar, which has no axis.", rule="dim must be at"),
    lax(
        "RepeatInterleaveGrad",
        "It does not hold the counts against the gradient.",
        rule="do not make",
    ),
    lax(
        "RepeatInterleaveInt RepeatInterleaveTensor",
        "It ignores a wrong `output_size`.",
        rule="output_size must be",
    ),
    lax("RepeatInterleaveTensor", "It does not count the counts.", rule="there must be one count"),
]
