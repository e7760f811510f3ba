"""The ops that make a tensor of a shape."""

from tests.mindspore_specs.reasons import wrong

DIFFERENCES = [
    wrong(
        "Zeros",
        "With no dims it gives a number in place of a tensor.",
        when=lambda size: size == () or size.shape == (0,),
    ),
]
