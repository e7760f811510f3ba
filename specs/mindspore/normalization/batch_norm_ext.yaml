op: BatchNormExt
doc: Normalizes each channel by the batch's statistics or by running ones, then scales and shifts it.
attrs:
  training: {type: bool, default: false}
  momentum: {type: float, default: 0.1}
  epsilon: {type: float, default: 1.0e-5}
inputs:
  input: {shape: "(N, C, *spatial)", dtype: all}
  weight: {shape: "(C)", dtype: all, optional: true}
  bias: {shape: "(C)", dtype: all, optional: true}
  running_mean: {shape: "(C)", dtype: all, optional: true}
  runnning_var: {shape: "(C)", dtype: all, optional: true}
let:
  T: weight.dtype if given(weight) else input.dtype
require:
  - input.rank <= 8
outputs:
  output: (N, C, *spatial)
  saved_mean: {shape: (C), dtype: T}
  saved_variance: {shape: (C), dtype: T}
reference: none
examples:
  - {inputs: {input: [2, 3, 5]}, outputs: {output: [2, 3, 5], saved_mean: [3], saved_variance: [3]}}
---
op: BatchNormGradExt
doc: The gradients of BatchNormExt's input, weight and bias.
attrs:
  training: {type: bool, default: false}
  eps: {type: float, default: 1.0e-5}
  output_mask: {type: ints, len: 3, default: [1, 1, 1]}
inputs:
  dout: {shape: "(N, C, *spatial)", dtype: all}
  input: {shape: "(N, C, *spatial)", dtype: all}
  weight: {shape: "(C)", dtype: all, optional: true}
  running_mean: {shape: "(C)", dtype: all, optional: true}
  running_var: {shape: "(C)", dtype: all, optional: true}
  saved_mean: {shape: "(C)", dtype: all, optional: true}
  saved_rstd: {shape: "(C)", dtype: all, optional: true}
let:
  T: weight.dtype if given(weight) else input.dtype
outputs:
  dx: {shape: "(N, C, *spatial)", dtype: input.dtype}
  dweight: {shape: (C), dtype: T}
  dbias: {shape: (C), dtype: T}
reference: none
