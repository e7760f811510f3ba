op: FFTOrtho
doc: Scales the gradient of a cosine transform along the listed axes, as the norm `ortho` does.
attrs:
  axes: {type: ints, optional: true, min: -len(dims), max: len(dims) - 1}
  forward: {type: bool, default: true}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - 1 <= len(dims) <= 8
  - 0 not in dims
outputs:
  output: dims
reference:
  lenient:
    - {rule: 0 not in dims, reason: "Of the empty inputs, MindSpore refuses only a vector."}
---
op: FFTShapeCopy
doc: Crops a gradient, or pads it with zeros, to the shape that a transform's input had.
attrs:
  shape: {type: ints, len: len(dims), min: 1}
inputs:
  dout: {shape: (*dims), dtype: all}
require:
  - 1 <= len(dims) <= 8
  - 0 not in dims
outputs:
  output: shape
reference:
  lenient:
    - {rule: the length of shape, reason: MindSpore does not compare the ranks.}
    - {rule: 0 not in dims, reason: "Of the empty inputs, MindSpore refuses only a vector."}
---
op: IRFFTDouble
doc: Doubles the gradient of the bins that stand for two in a real signal of `n` samples.
attrs:
  n: {type: int, min: 1}
  dim: {type: int, default: -1, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - len(dims) <= 8
  - 0 not in dims
outputs:
  output: dims
reference:
  lenient:
    - {rule: 0 not in dims, reason: "Of the empty inputs, MindSpore refuses only a vector."}
