op: Normalizer
doc: Divides each sample by its greatest feature, or by a norm of its features.
attrs:
  norm: {type: str, choices: [MAX, L1, L2], default: MAX}
inputs:
  X: {dtype: feature}
require:
  - X.rank in (1, 2)
outputs:
  Y: {shape: X.shape, dtype: float32}
examples:
  - {inputs: {X: [5, 4]}, attrs: {norm: L2}, outputs: {Y: {shape: [5, 4], dtype: float32}}}
