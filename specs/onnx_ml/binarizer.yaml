op: Binarizer
doc: Gives 1 for each element above a threshold, and 0 for the others.
attrs:
  threshold: {type: float, default: 0}
dtypes:
  T: [feature]
inputs:
  X: {dtype: T}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [5, 4]}, outputs: {Y: [5, 4]}}
