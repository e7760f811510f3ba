op: LinearRegressor
doc: Gives a weighted sum of each sample's features for each target.
attrs:
  coefficients: {type: floats, len: "targets * X.shape[-1]"}
  intercepts: {type: floats, optional: true}
  post_transform: {type: str, choices: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT], default: NONE}
  targets: {type: int, min: 1, default: 1}
inputs:
  X: {dtype: feature}
require:
  - X.rank in (1, 2)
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
  coefficients: {type: floats, len: "len(intercepts) * X.shape[-1]"}
  intercepts: floats
  multi_class: {type: int, default: 0}
  post_transform: {type: str, choices: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT], default: NONE}
inputs:
  X: {dtype: feature}
let:
  labels: count(classlabels_strings) if count(classlabels_strings) > 0 else count(classlabels_ints)
require:
  - X.rank in (1, 2)
  - len(intercepts) >= 1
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
