op: Embedding
doc: Looks up a row of the weight for each index. Rows longer than max_norm are scaled down in place.
attrs:
  padding_idx: {type: int, min: -rows, max: rows - 1, optional: true}
  max_norm: {type: float, optional: true}
  norm_type: {type: float, default: 2.0}
  scale_grad_by_freq: {type: bool, default: false}
inputs:
  input: {dtype: all}
  weight: {shape: "(rows, D)", dtype: all, written: true}
require:
  - rows >= 1
outputs:
  output1: {shape: "(*input.shape, D)", dtype: weight.dtype}
reference: none
examples:
  - {inputs: {input: [2, null], weight: [100, 8]}, outputs: {output1: [2, null, 8]}}
---
op: EmbeddingDenseBackward
doc: The gradient of an embedding's weight, which has num_weights rows.
attrs:
  num_weights: {type: int, min: 0}
  padding_idx: {type: int, optional: true}
  scale_grad_by_freq: {type: bool, default: false}
inputs:
  grad: {shape: "(*batch, D)", dtype: all}
  indices: {shape: "(*batch)", dtype: all}
outputs:
  output: (num_weights, D)
reference: none
