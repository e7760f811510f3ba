op: HShrink
doc: Zeroes the elements that are within `lambd` of zero.
attrs:
  lambd: {type: float, default: 0.5}
inputs:
  input: {dtype: [float16, bfloat16, float32]}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, null]}, attrs: {lambd: 0.25}, outputs: {output: [2, null]}}
---
op: SoftShrink
extends: HShrink
doc: Moves each element toward zero by `lambd`, but not past it.
attrs:
  lambd: {min: 0}
---
op: Hardtanh
doc: Keeps each element between two numbers.
attrs:
  min_val: {type: number, default: -1}
  max_val: {type: number, default: 1}
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
reference: none
---
op: Threshold
doc: Puts `value` in place of each element that is not above the threshold.
attrs:
  threshold: number
  value: number
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
reference: none
