op: Relu
since: 6
doc: Replaces each negative element with 0.
dtypes:
  T: [ieee, bfloat16 since 13, signed since 14]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: (0 if v < 0 else v for v in X.value)}
examples:
  - {inputs: {X: {value: [2, -3]}}, outputs: {Y: {value: [2, 0]}}}
