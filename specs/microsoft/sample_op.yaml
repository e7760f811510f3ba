op: SampleOp
doc: Gives its input unchanged. It shows how to add an op to onnxruntime.
dtypes:
  T: [ieee, wide_integer]
inputs:
  X: {dtype: T}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
