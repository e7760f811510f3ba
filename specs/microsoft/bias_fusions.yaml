op: BiasSoftmax
doc: Adds a bias, and turns the scores from `axis` on into shares of 1.
attrs:
  axis: {type: int, default: 1, min: -data.rank, max: data.rank - 1}
  is_inner_broadcast: bool
dtypes:
  T: [ieee]
inputs:
  data: {dtype: T}
  bias: {dtype: T}
require:
  - stretches_to(bias.shape, data.shape)
outputs:
  output: data.shape
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs: {data: [2, 4, 7, 7], bias: [2, 1, 1, 7]}
    attrs: {axis: 3, is_inner_broadcast: true}
    outputs: {output: [2, 4, 7, 7]}
---
op: BiasDropout
extends: onnx.Dropout
doc: Adds a bias, applies Dropout, and adds a residual.
dtypes:
  T: [ieee, bfloat16]
  T1: [ieee, bfloat16]
inputs:
  data: {shape: "(*rows, C)"}
  bias: {dtype: T}
  residual: {shape: "(*rows, C)", dtype: T, optional: true}
  ratio: {}
  training_mode: {}
require:
  - bias.shape in ((C,), data.shape)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {data: [2, 7, 8], bias: [8]}, outputs: {output: [2, 7, 8]}}
