op: SVMRegressor
doc: Gives each sample a weighted sum of its likeness to each support vector.
attrs:
  kernel_type: {type: str, choices: [LINEAR, POLY, RBF, SIGMOID], default: LINEAR}
  kernel_params: {type: floats, optional: true}
  n_supports: {type: int, min: 0, default: 0}
  support_vectors: {type: floats, optional: true}
  coefficients: {type: floats, optional: true}
  rho: {type: floats, optional: true}
  one_class: {type: bool, default: false}
  post_transform:
    {type: str, choices: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT], default: NONE}
inputs:
  X: {dtype: feature}
require:
  - X.rank in (1, 2)
outputs:
  Y: {shape: "(samples(X), 1)", dtype: float32}
reference:
  lenient:
    - {rule: n_supports must be, reason: A negative count means none.}
examples:
  - {inputs: {X: [5, 2]}, attrs: {coefficients: [1, 2], rho: [0]}, outputs: {Y: [5, 1]}}
---
op: SVMClassifier
extends: SVMRegressor
doc: Sets each class against each other by their support vectors, and picks the one that wins most.
attrs:
  n_supports: null
  one_class: null
  vectors_per_class: {type: ints, len: classes, min: 0, optional: true}
  classlabels_ints: {type: ints, optional: true}
  classlabels_strings: {type: strs, optional: true}
  prob_a: {type: floats, optional: true}
  prob_b: {type: floats, optional: true}
let:
  classes: count(classlabels_ints) + count(classlabels_strings)
  # Without probabilities, there is a score for each pair of classes.
  by_pairs: given(vectors_per_class) and sum(vectors_per_class) > 0 and count(prob_a) == 0
require:
  - ...
  - check: given(classlabels_ints) != given(classlabels_strings)
    message: give either classlabels_ints or classlabels_strings
  - classes >= 1
outputs:
  Y: {shape: (samples(X)), dtype: string if count(classlabels_strings) > 0 else int64}
  Z:
    shape: (samples(X), max(classes * (classes - 1) // 2, 2) if by_pairs else classes)
    dtype: float32
reference:
  lenient:
    - {rule: give either, reason: The strings win.}
    - rule: the length of vectors_per_class
      when: given(vectors_per_class) and sum(vectors_per_class) == 0
      reason: With no vectors it is a linear model.
    - {rule: but it is (), reason: An empty list stands for none.}
examples:
  - inputs: {X: [5, 2]}
    attrs: {classlabels_ints: [0, 1, 2, 3], vectors_per_class: [1, 1, 1, 1]}
    outputs: {Y: [5], Z: [5, 6]}
