op: Sqrt
since: 6
doc: The square root of each element.
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: (v ** 0.5 for v in X.value)}
examples:
  - {inputs: {X: {value: [9, 0.25]}}, outputs: {Y: {value: [3, 0.5]}}}
