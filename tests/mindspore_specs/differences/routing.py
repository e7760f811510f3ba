"""The routing of tokens to experts."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "MoeGatingTopKSoftmax",
        "It checks neither k nor the shape of finished.",
        rule=["k must be at", "finished: "],
    ),
    lax(
        "TopKRouter",
        "It takes a count of -1 for an unknown dim.",
        rule=["expert_num must be", "capacity must be"],
    ),
]
