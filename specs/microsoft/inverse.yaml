op: Inverse
doc: The inverse of each matrix.
dtypes:
  T: [ieee]
inputs:
  X: {shape: "(*batch, N, N)", dtype: T}
outputs:
  Y: (*batch, N, N)
examples:
  - {inputs: {X: [5, 3, 3]}, outputs: {Y: [5, 3, 3]}}
