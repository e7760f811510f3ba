"""The ops that draw random numbers."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "BernoulliExt UniformExt NormalTensorFloat NormalFloatTensor NormalTensorTensor "
        "NormalFloatFloat RandnLike RandLikeExt RandIntLike MultinomialExt RandExt Randn RandInt "
        "InplaceNormal InplaceUniform InplaceRandom InplaceBernoulliScalar InplaceBernoulliTensor",
        "It does not look at the seed and the offset.",
        rule=["must each hold one number", "dtype of seed", "dtype of offset"],
    ),
    lax("RandInt", "It takes an empty range.", rule="low < high"),
    lax(
        "MultinomialExt",
        "It does not check the number of samples.",
        rule=["num_samples must", "different indices"],
    ),
    lax("InplaceBernoulliScalar", "It takes any number for a chance.", rule="p must be"),
]
