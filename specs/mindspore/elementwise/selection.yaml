op: Select
extends: mindspore.FloorDiv
doc: Takes `input` where the condition holds and `other` elsewhere. All three broadcast.
inputs:
  condition: {dtype: bool}
  input: {}
  other: {}
outputs:
  output: {shape: "onnx.Where(condition, input.shape, other.shape).shape"}
examples:
  - {inputs: {condition: [4, 1, 1], input: [3, 1], other: [2]}, outputs: {output: [4, 3, 2]}}
---
op: SelectV2
extends: onnx.Where
rename: {X: input, Y: other}
doc: Takes `input` where the condition holds and `other` elsewhere, with no cast.
dtypes:
  T: [all]
reference: none
---
op: MaskedFill
doc: Puts one value wherever the mask holds. The tensor and the mask broadcast.
inputs:
  input_x: {dtype: all}
  mask: {dtype: bool}
  value: {shape: (), dtype: all}
outputs:
  output: broadcast(input_x.shape, mask.shape)
reference:
  wrong:
    - {error: inner_size is zero, reason: The CPU kernel does not broadcast to an empty result.}
examples:
  - {inputs: {input_x: [3], mask: [2, 1], value: []}, outputs: {output: [2, 3]}}
---
op: MaskedFillScalar
extends: MaskedFill
rename: {input_x: input}
attrs:
  value: number
inputs:
  value: null
reference: none
