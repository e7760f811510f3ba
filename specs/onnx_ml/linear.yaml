op: LinearRegressor
doc: Gives a weighted sum of each sample's features for each target.
attrs:
  coefficients: floats
  intercepts: {type: floats, optional: true}
  post_transform:
    {type: str, choices: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT], default: NONE}
  targets: {type: int, min: 1, default: 1}
inputs:
  X: {shape: "(*rows, C)", dtype: feature}
require:
  - len(rows) <= 1
  - len(coefficients) >= targets * C
outputs:
  Y: {shape: "(samples(X), targets)", dtype: float32}
examples:
  - {inputs: {X: [5, 2]}, attrs: {coefficients: [1, 2]}, outputs: {Y: [5, 1]}}
---
op: LinearClassifier
doc: Scores each class by a weighted sum of a sample's features, and picks the best.
attrs:
  classlabels_ints: {type: ints, optional: true}
  classlabels_strings: {type: strs, optional: true}
  coefficients: floats
  intercepts: floats
  multi_class: {type: int, default: 0}
  post_transform:
    {type: str, choices: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT], default: NONE}
inputs:
  X: {shape: "(*rows, C)", dtype: feature}
let:
  labels: count(classlabels_strings) + count(classlabels_ints)
require:
  - len(rows) <= 1
  - len(intercepts) >= 1
  - len(coefficients) >= max(len(intercepts) * C, 1)
  - count(classlabels_strings) == 0 or count(classlabels_ints) == 0
  - labels in (0, 2) if len(intercepts) == 1 else labels >= len(intercepts)
  - len(coefficients) % max(len(intercepts), 1) == 0
outputs:
  Y: {shape: (samples(X)), dtype: string if count(classlabels_strings) > 0 else int64}
  Z:
    # One sum serves two classes.
    shape: (samples(X), 2 if len(intercepts) == 1 and labels == 2 else len(intercepts))
    dtype: float32
examples:
  - inputs: {X: [5, 2]}
    attrs: {classlabels_strings: [a, b], coefficients: [1, 2], intercepts: [0]}
    outputs: {Y: {shape: [5], dtype: string}, Z: [5, 2]}
