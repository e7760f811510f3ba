op: BitwiseAndTensor
extends: mindspore.FmodTensor
doc: Combines the bits of each pair of elements, with broadcasting.
inputs:
  input: {dtype: [integer, bool]}
  other: {dtype: [integer, bool]}
reference: mindspore
examples:
  - inputs: {input: {shape: [2, 1], dtype: bool}, other: {shape: [3], dtype: int8}}
    outputs: {output: {shape: [2, 3], dtype: int8}}
---
op: [BitwiseOrTensor, BitwiseXorTensor]
extends: BitwiseAndTensor
reference: none
---
op: BitwiseNot
doc: Flips every bit.
inputs:
  input: {dtype: [integer, bool]}
outputs:
  output: input.shape
reference: none
---
op: [BitwiseAndScalar, BitwiseOrScalar, BitwiseXorScalar]
extends: BitwiseNot
doc: Combines the bits of each element with those of one number.
attrs:
  other: number
require:
  - check: promote(other) in (bool, int64)
    message: other must be an integer or a truth value
outputs:
  output: {dtype: "promote(input, other)"}
---
op: LeftShift
doc: Shifts the bits of each element to the left, with broadcasting.
dtypes:
  T: [integer]
inputs:
  x1: {dtype: T}
  x2: {dtype: T}
outputs:
  output: broadcast(x1.shape, x2.shape)
---
op: RightShift
extends: LeftShift
rename: {x1: input_x, x2: input_y}
doc: Shifts the bits of each element to the right, with broadcasting.
