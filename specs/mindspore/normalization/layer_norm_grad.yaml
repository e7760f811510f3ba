op: LayerNormGrad
doc: The gradients of LayerNorm's input, gamma and beta.
attrs:
  begin_norm_axis: {type: int, default: 1}
  begin_params_axis: {type: int, default: 1}
inputs:
  x: {shape: "(*dims)", dtype: all}
  dy: {shape: "(*dims)", dtype: all}
  variance: {shape: "(*statistics)", dtype: all}
  mean: {shape: "(*statistics)", dtype: all}
  gamma: {shape: "(*params)", dtype: all}
let:
  forward: >-
    mindspore.LayerNorm(dims, params, params, begin_norm_axis=begin_norm_axis,
                        begin_params_axis=begin_params_axis)
require:
  - check: statistics == forward.mean.shape
    message: mean and variance are {statistics}, but must be {forward.mean.shape}
outputs:
  pd_x: dims
  pd_gamma: {shape: params, dtype: gamma.dtype}
  pd_beta: {shape: params, dtype: gamma.dtype}
reference:
  wrong:
    - {when: "0 in dims", reason: The CPU kernel fails on an empty tensor.}
  lenient:
    - {rule: "begin_norm_axis must be", reason: It does not check the axes.}
    - {rule: "begin_params_axis must be", reason: It does not check the axes.}
    - {rule: "len(dims) >= 1", reason: It does not check the axes.}
    - {rule: "(*dims)", reason: It does not compare the shapes.}
    - {rule: "(*statistics)", reason: It does not compare the shapes.}
    - {rule: "(*params)", reason: It does not compare the shapes.}
    - {rule: "but must be", reason: It does not compare the shapes.}
sample:
  x.dtype: [float32]
  dy.dtype: [float32]
  variance.dtype: [float32]
  mean.dtype: [float32]
  gamma.dtype: [float32]
examples:
  - inputs: {x: [null, 8], dy: [4, 8], variance: [4, 1], mean: [4, 1], gamma: [8]}
    outputs: {pd_x: [4, 8], pd_gamma: [8], pd_beta: [8]}
---
op: LayerNormGradV3
extends: LayerNormGrad
outputs:
  pd_x: {dtype: dy.dtype}
reference: none
---
op: LayerNormGradGrad
extends: LayerNormGrad
doc: The gradients of LayerNormGrad's x, dy and gamma, from those of its three results.
rename: {pd_x: sopd_x, pd_gamma: sopd_dy, pd_beta: sopd_gamma}
dtypes:
  T: [float16, float32]
inputs:
  x: {dtype: T}
  dy: {dtype: T}
  gamma: {dtype: T}
  d_dx: {shape: "(*dims)", dtype: T}
  d_dg: {shape: "(*params)", dtype: T}
  d_db: {shape: "(*params)", dtype: T}
outputs:
  sopd_dy: {shape: dims}
reference:
  wrong:
    - {when: "0 in dims", reason: The CPU kernel fails on an empty tensor.}
    - when: "(begin_norm_axis - begin_params_axis) % len(dims) != 0"
      reason: The CPU kernel reads outside gamma if the two axes differ.
