"""The loss of labelled pixels."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "NLLLoss2d NLLLoss2dGrad",
        "It does not compare the shapes.",
        rule=["input: (", "target: (", "target: ", "weight: "],
    ),
    lax(
        "NLLLoss2dGrad",
        "It does not compare the shapes.",
        rule=["shape of the loss", "numel(total_weight) == 1"],
    ),
]
