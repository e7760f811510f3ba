op: native_layer_norm
doc: Normalizes over the last dims, and gives their mean and reciprocal standard deviation too.
signature: [input, normalized_shape, weight, bias, eps]
attrs:
  normalized_shape: {type: ints, min: 0}
  eps: float
dtypes:
  T: [floating]
inputs:
  input: {shape: "(*batch, *normalized_shape)", dtype: T}
  weight: {shape: (*normalized_shape), dtype: T, optional: true}
  bias: {shape: (*normalized_shape), dtype: T, optional: true}
let:
  reduced: (*batch, *fill(1, len(normalized_shape)))
require:
  - len(normalized_shape) >= 1
outputs:
  output: input.shape
  mean: reduced
  rstd: reduced
examples:
  - inputs: {input: [2, 7, 64], weight: [64]}
    attrs: {normalized_shape: [64], eps: 1e-5}
    outputs: {output: [2, 7, 64], mean: [2, 7, 1], rstd: [2, 7, 1]}
