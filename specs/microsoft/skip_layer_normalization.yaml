op: SkipLayerNormalization
doc: Adds a residual and a bias to the input, and standardizes each token.
attrs:
  epsilon: {type: float, min: 0, default: 1.0e-12}
dtypes:
  T: [real]
inputs:
  input: {shape: "(*batch, S, H)", dtype: T}
  skip: {shape: "(*shared, S, H)", dtype: T}
  gamma: {shape: (H), dtype: T}
  beta: {shape: (H), dtype: T, optional: true}
  bias: {shape: (H), dtype: T, optional: true}
require:
  - len(batch) <= 1
  - H >= 1
  - check: stretches_to(shared, batch)
    message: skip {skip.shape} does not broadcast to the batch {batch}
outputs:
  output: (*batch, S, H)
  mean: {shape: "(*batch, S, 1)", dtype: float32, optional: true}
  inv_std_var: {shape: "(*batch, S, 1)", dtype: float32, optional: true}
  input_skip_bias_sum: {shape: "(*batch, S, H)", optional: true}
reference:
  lenient:
    - {rule: does not broadcast to, reason: It goes round and round the elements of skip.}
examples:
  - {inputs: {input: [2, 7, 8], skip: [1, 7, 8], gamma: [8]}, outputs: {output: [2, 7, 8]}}
---
op: SkipSimplifiedLayerNormalization
extends: SkipLayerNormalization
doc: Adds a residual and a bias to the input, and divides each token by its root mean square.
inputs:
  beta: null
examples:
  - inputs: {input: [7, 8], skip: [7, 8], gamma: [8]}
    output_count: 4
    outputs: {output: [7, 8], mean: [7, 1], inv_std_var: [7, 1], input_skip_bias_sum: [7, 8]}
