"""The ops that overwrite a tensor."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "InplaceAddExt InplaceSubExt InplaceMul InplaceDiv InplaceDivMod InplaceFloorDivide "
        "InplaceRemainderTensorTensor InplaceCopy InplaceMaskedFillScalar InplaceMaskedFillTensor "
        "InplaceBernoulliTensor",
        "It does not compare the shapes.",
        rule="does not broadcast to",
    ),
    lax(
        "InplaceMaskedFillScalar InplaceMaskedFillTensor",
        "It does not check the dtype of the mask.",
        rule="dtype of mask",
    ),
    lax(
        "InplaceFillTensor InplaceMaskedFillTensor",
        "It takes a value of any shape.",
        rule="value must hold one number",
    ),
]
