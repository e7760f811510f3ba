"""The ops that copy, move or watch a tensor."""

from tests.mindspore_specs.reasons import few, lax, missing

DIFFERENCES = [
    few("NPUGetFloatStatusV2 NPUClearFloatStatusV2", "It takes one shape and one dtype."),
    lax("InsertGemV2InBackward", "It takes any number for a chance.", rule="flip_probability"),
    missing("InplaceStopGradient", "Its infer function gives no shape for any call."),
    missing("CustomExt", "Its outputs are those of the user's own op."),
    missing("CellBackwardHook", "Its infer function refuses the list that its OpDef states."),
]
