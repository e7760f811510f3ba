op: RotaryPositionEmbedding
doc: Rotates pairs of features by given angles. Mode 0 pairs the two halves, and mode 1 neighbours.
attrs:
  mode: {type: int, default: 0}
inputs:
  x: {shape: "(*dims)", dtype: all}
  cos: {shape: "(*angles)", dtype: all}
  sin: {shape: "(*angles)", dtype: all}
require:
  - check: stretches_to(angles, dims)
    message: cos and sin {angles} do not broadcast to {dims}
outputs:
  y: dims
reference: none
examples:
  - {inputs: {x: [2, 4, 7, 8], cos: [1, 1, 7, 8], sin: [1, 1, 7, 8]}, outputs: {y: [2, 4, 7, 8]}}
---
op: RotaryPositionEmbeddingGrad
extends: RotaryPositionEmbedding
rename: {x: dy, y: x_grad}
doc: The gradients of RotaryPositionEmbedding's three inputs.
inputs:
  dx: {shape: "(*dims)", dtype: all, doc: The input that was rotated., optional: true}
outputs:
  dcos: {shape: angles, dtype: cos.dtype}
  dsin: {shape: angles, dtype: sin.dtype}
