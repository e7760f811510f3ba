op: ArrayFeatureExtractor
doc: Picks features along the last axis. A vector is one sample.
dtypes:
  T: [feature, string]
inputs:
  X: {shape: "(*rows, C)", dtype: T}
  Y: {dtype: int64, values: {min: 0, max: C - 1}}
require:
  - numel(Y) >= 1
outputs:
  Z: (*rows, numel(Y)) if len(rows) > 0 else (1, numel(Y))
examples:
  - {inputs: {X: [5, 4], Y: [2]}, outputs: {Z: [5, 2]}}
  - {inputs: {X: [4], Y: [5, 1]}, outputs: {Z: [1, 5]}}
