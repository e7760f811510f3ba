op: LayerNorm
doc: Normalizes over the dims from begin_norm_axis on, then scales by gamma and shifts by beta.
attrs:
  begin_norm_axis: {type: int, min: -1, max: len(dims) - 1, default: 1}
  begin_params_axis: {type: int, min: -1, max: len(dims) - 1, default: 1}
  epsilon: {type: float, default: 1.0e-7}
inputs:
  input_x: {shape: "(*dims)", dtype: all}
  gamma: {shape: "(*params)", dtype: all}
  beta: {shape: "(*params)", dtype: all}
let:
  first: axis_index(begin_norm_axis, len(dims))
  statistics: (d if i < first else 1 for i, d in enumerate(dims))
require:
  - len(dims) >= 1
  - check: params == dims[begin_params_axis:]
    message: gamma and beta are {params}, but must be {dims[begin_params_axis:]}
outputs:
  output_x: dims
  mean: {shape: statistics, dtype: float32}
  variance: {shape: statistics, dtype: float32}
reference:
  lenient:
    - {rule: "beta: ", reason: It compares gamma and beta with the input only as far as it needs.}
    - {rule: "but must be", reason: It compares gamma and beta with the input only as far as it needs.}
  wrong:
    - {when: "epsilon <= 0", reason: The CPU kernel refuses to divide by a variance of 0.}
    - {when: "0 in dims", reason: The CPU kernel fails on an empty tensor.}
sample:
  gamma.dtype: [float32]
  beta.dtype: [float32]
examples:
  - inputs: {input_x: [null, 7, 8], gamma: [8], beta: [8]}
    attrs: {begin_norm_axis: -1, begin_params_axis: -1}
    outputs: {output_x: [null, 7, 8], mean: [null, 7, 1], variance: [null, 7, 1]}
---
op: LayerNormV3
extends: LayerNorm
doc: LayerNorm whose two axes are the same, and whose statistics have the dtypes of gamma and beta.
require:
  - ...
  - check: first == axis_index(begin_params_axis, len(dims))
    message: begin_norm_axis and begin_params_axis must be equal
outputs:
  mean: {dtype: gamma.dtype}
  variance: {dtype: beta.dtype}
reference: none
