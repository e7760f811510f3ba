"""The gradients of elementwise functions."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "GeluGradExt HardtanhGrad LeakyReLUGradExt LogSigmoidGrad MishGradExt SiLUGrad",
        "It does not compare the shapes.",
        rule="(*dims)",
    ),
]
