op: PRelu
since: 7
doc: Scales the negative elements by a slope, which broadcasts to the input.
dtypes:
  T: [ieee, wide_integer since 9, bfloat16 since 16]
inputs:
  X: {dtype: T}
  slope: {dtype: T}
require:
  - check: stretches_to(slope.shape, X.shape)
    message: the slope {slope.shape} does not broadcast to {X.shape}
outputs:
  Y: X.shape
reference:
  lenient:
    - {rule: does not broadcast to, reason: Both kernels stretch the input too.}
examples:
  - {inputs: {X: [2, 3, 4], slope: [3, 1]}, outputs: {Y: [2, 3, 4]}}
  - {inputs: {X: [2, 1], slope: [3]}, error: does not broadcast}
