op: CDist
doc: The distance between each row of A and each row of B.
attrs:
  metric: {type: str, choices: [sqeuclidean, euclidean], default: sqeuclidean}
dtypes:
  T: [float32, float64]
inputs:
  A: {shape: "(M, K)", dtype: T}
  B: {shape: "(N, K)", dtype: T}
outputs:
  C: (M, N)
examples:
  - {inputs: {A: [5, 3], B: [9, 3]}, outputs: {C: [5, 9]}}
