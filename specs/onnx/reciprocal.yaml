op: Reciprocal
since: 6
doc: Divides 1 by each element.
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: (1 / v for v in X.value)}
examples:
  - {inputs: {X: {value: [4, -0.5]}}, outputs: {Y: {value: [0.25, -2]}}}
