op: Scaler
doc: Subtracts an offset from each feature, and multiplies by a scale.
attrs:
  offset: floats
  scale: {type: floats, len: len(offset)}
inputs:
  X: {dtype: feature}
require:
  - X.rank >= 1
  - check: len(offset) in (1, X.shape[min(X.rank - 1, 1)])
    message: "{len(offset)} scales do not fit the features of {X.shape}"
  - len(offset) >= 1
outputs:
  Y: {shape: X.shape, dtype: float32}
examples:
  - {inputs: {X: [5, 2]}, attrs: {offset: [0, 1], scale: [1, 2]}, outputs: {Y: [5, 2]}}
