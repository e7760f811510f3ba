op: MeanVarianceNormalization
since: 9
doc: Subtracts the mean over some axes, and divides by the standard deviation.
attrs:
  axes: {type: ints, min: -len(dims), max: len(dims) - 1, default: [0, 2, 3]}
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  X: {shape: "(*dims,)", dtype: T}
require:
  - distinct(axis_index(axes, len(dims)))
outputs:
  Y: dims
reference:
  wrong:
    - {error: inconsistent type, reason: Its expansion adds a float32 epsilon to any dtype.}
    - {error: No valid axes, reason: onnxruntime does not take no axes for all of them.}
examples:
  - {inputs: {X: [3, 3, 3, 1]}, outputs: {Y: [3, 3, 3, 1]}}
---
since: 29
attrs:
  epsilon: {type: float, default: 1.0e-9}
