op: MeanVarianceNormalization
doc: Subtracts the mean over some axes, and divides by the standard deviation.
attrs:
  across_channels: {type: bool, default: false}
  normalize_variance: {type: bool, default: true}
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  input: {shape: "(*dims,)", dtype: T}
require:
  - len(dims) >= 1
outputs:
  output: dims
examples:
  - {inputs: {input: [2, 3, 4, 4]}, outputs: {output: [2, 3, 4, 4]}}
---
since: 9
rename: {input: X, output: Y}
attrs:
  across_channels: null
  normalize_variance: null
  axes: {type: ints, min: -len(dims), max: len(dims) - 1, default: [0, 2, 3]}
require:
  - distinct(axis_index(axes, len(dims)))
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
