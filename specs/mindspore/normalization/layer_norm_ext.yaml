op: LayerNormExt
doc: Normalizes over the last dims, then scales by weight and shifts by bias.
signature: [input, normalized_shape, weight, bias, eps]
attrs:
  normalized_shape: {type: ints, repeat: 1, min: 0}
  eps: {type: float, default: 1.0e-5}
inputs:
  input: {shape: "(*batch, *normalized_shape)", dtype: all}
  weight: {shape: "(*normalized_shape)", dtype: all, optional: true}
  bias: {shape: "(*normalized_shape)", dtype: all, optional: true}
let:
  statistics: (*batch, *fill(1, len(normalized_shape)))
require:
  - len(normalized_shape) >= 1
outputs:
  output_x: (*batch, *normalized_shape)
  mean: {shape: statistics, dtype: float32}
  rstd: {shape: statistics, dtype: float32}
reference: none
examples:
  - inputs: {input: [2, 7, null], weight: [8], bias: [8]}
    attrs: {normalized_shape: 8}
    outputs: {output_x: [2, 7, 8], mean: [2, 7, 1], rstd: [2, 7, 1]}
---
op: LayerNormGradExt
doc: The gradients of LayerNormExt's input, weight and bias.
signature: [dy, x, normalized_shape, mean, variance, gamma, beta, output_mask]
attrs:
  normalized_shape: {type: ints, repeat: 1, min: 0}
  output_mask: {type: ints, len: 3, default: [1, 1, 1]}
inputs:
  dy: {shape: "(*batch, *normalized_shape)", dtype: all}
  x: {shape: "(*batch, *normalized_shape)", dtype: all}
  mean: {shape: "(*statistics)", dtype: all}
  variance: {shape: "(*statistics)", dtype: all}
  gamma: {shape: "(*params)", dtype: all}
  beta: {shape: "(*params)", dtype: all}
let:
  statistics: (*batch, *fill(1, len(normalized_shape)))
require:
  - params == normalized_shape
outputs:
  pd_x: {shape: "(*batch, *params)", dtype: x.dtype}
  pd_gamma: {shape: params, dtype: gamma.dtype}
  pd_beta: {shape: params, dtype: beta.dtype}
reference: none
