op: Det
since: 11
doc: The determinant of each square matrix.
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(*batch, M, M)", dtype: T}
outputs:
  Y: batch
examples:
  - {inputs: {X: [5, 3, 3]}, outputs: {Y: [5]}}
