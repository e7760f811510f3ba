op: GroupNorm
doc: Standardizes groups of channels, scales and shifts each channel, and may apply SiLU.
attrs:
  groups: {type: int, min: 1}
  activation: bool
  channels_last: {type: bool, default: true}
  epsilon: {type: float, default: 1.0e-5}
dtypes:
  T: [float16, float32]
  M: [float16, float32]
inputs:
  X: {dtype: T}
  gamma: {shape: (C), dtype: M}
  beta: {shape: (C), dtype: M}
cases:
  - {when: channels_last, inputs: {X: "(N, H, W, C)"}}
  - {inputs: {X: "(N, C, H, W)"}}
require:
  - {check: C % groups == 0, message: "{C} channels are not divisible into {groups} groups"}
outputs:
  Y: X.shape
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs: {X: [1, 8, 8, 64], gamma: [64], beta: [64]}
    attrs: {groups: 32, activation: true}
    outputs: {Y: [1, 8, 8, 64]}
---
op: SkipGroupNorm
extends: GroupNorm
doc: Adds a residual and a bias, and applies GroupNorm.
inputs:
  skip: {dtype: T}
  bias: {shape: (C), dtype: T, optional: true}
require:
  - ...
  - skip.shape in (X.shape, (N, 1, 1, C), (N, C))
outputs:
  S: {shape: X.shape, optional: true, doc: The sum.}
examples:
  - inputs: {X: [1, 8, 8, 64], gamma: [64], beta: [64], skip: [1, 64]}
    attrs: {groups: 32, activation: false}
    outputs: {Y: [1, 8, 8, 64]}
---
op: BiasAdd
doc: Adds a bias and a residual.
dtypes:
  T: [float16, float32]
inputs:
  X: {shape: "(N, S, C)", dtype: T}
  bias: {shape: (C), dtype: T}
  skip: {shape: "(N, S, C)", dtype: T}
outputs:
  Y: (N, S, C)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {X: [1, 64, 8], bias: [8], skip: [1, 64, 8]}, outputs: {Y: [1, 64, 8]}}
---
op: BiasSplitGelu
doc: Adds a bias, and multiplies the first half of the channels by the Gelu of the second.
dtypes:
  T: [float16, float32]
inputs:
  X: {shape: "(N, S, 2 * C)", dtype: T}
  bias: {shape: (2 * C), dtype: T}
outputs:
  Y: (N, S, C)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {X: [1, 64, 8], bias: [8]}, outputs: {Y: [1, 64, 4]}}
