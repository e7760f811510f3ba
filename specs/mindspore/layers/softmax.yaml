op: Softmax
doc: Exponentiates the elements, and scales them to add up to 1 along an axis.
attrs:
  axis: {type: ints, len: 1, min: -len(dims), max: len(dims) - 1, default: -1}
inputs:
  input: {shape: "(*dims)", dtype: floats}
require:
  - len(dims) >= 1
outputs:
  output: dims
examples:
  - {inputs: {input: [null, 10]}, outputs: {output: [null, 10]}}
---
op: SoftmaxBackward
doc: The gradient of Softmax, from its result and that result's gradient.
attrs:
  dim: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
inputs:
  dout: {shape: "(*dims)", dtype: all}
  out: {shape: "(*dims)", dtype: all}
outputs:
  output: dims
reference: none
