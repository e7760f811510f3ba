op: BatchNormalization
since: 7
doc: Standardizes each channel across the batch, then scales and shifts it.
attrs:
  epsilon: {type: float, default: 1.0e-5}
  momentum: {type: float, default: 0.9}
  spatial: {type: bool, default: true, doc: "If false, each position has statistics of its own."}
dtypes:
  T: [ieee, bfloat16 since 14]
inputs:
  X: {dtype: T}
  scale: {shape: "(*each,)", dtype: T}
  B: {shape: "(*each,)", dtype: T}
  mean: {shape: "(*each,)", dtype: T}
  var: {shape: "(*each,)", dtype: T}
cases:
  - when: X.rank == 1
    require: ["each == (1,)"]
  - when: spatial
    inputs: {X: "(_, C, *_)"}
    require: ["each == (C,)"]
  - inputs: {X: "(_, *each)"}
require:
  - {check: "output_count in (1, 5)", message: "there is 1 output, or 5 in training"}
outputs:
  Y: {shape: X.shape, dtype: T}
  mean: {shape: each, optional: true}
  var: {shape: each, optional: true}
  saved_mean: {shape: each, optional: true}
  saved_var: {shape: each, optional: true}
reference:
  wrong:
    - {when: output_count == 5 and not spatial, reason: Neither kernel trains so.}
examples:
  - inputs: {X: [2, 3, 5], scale: [3, 5], B: [3, 5], mean: [3, 5], var: [3, 5]}
    attrs: {spatial: false}
    outputs: {Y: [2, 3, 5]}
---
since: 9
attrs:
  spatial: null
inputs:
  scale: {shape: "(C,)"}
  B: {shape: "(C,)"}
  mean: {shape: "(C,)"}
  var: {shape: "(C,)"}
cases:
  - when: X.rank == 1
    require: [C == 1]
    outputs: {Y: X.shape}
  - inputs: {X: "(N, C, *spatial)"}
    outputs: {Y: "(N, C, *spatial)"}
outputs:
  Y: {shape: null}
  mean: {shape: "(C,)"}
  var: {shape: "(C,)"}
  saved_mean: {shape: "(C,)"}
  saved_var: {shape: "(C,)"}
reference: null
examples:
  - {inputs: {X: [2, null, 5], scale: [3], B: [3], mean: [3], var: [3]}, outputs: {Y: [2, 3, 5]}}
---
since: 14
attrs:
  training_mode: {type: bool, default: false}
dtypes:
  U: [ieee, bfloat16]
inputs:
  mean: null
  var: null
  input_mean: {shape: "(C,)", dtype: U}
  input_var: {shape: "(C,)", dtype: U}
require:
  - check: output_count == (3 if training_mode else 1)
    message: there is 1 output, or 3 in training_mode
outputs:
  mean: null
  var: null
  saved_mean: null
  saved_var: null
  running_mean: {shape: "(C,)", dtype: U, optional: true}
  running_var: {shape: "(C,)", dtype: U, optional: true}
reference:
  wrong:
    - {when: training_mode and U != T, reason: The statistics come in the dtype of X.}
  lenient:
    - rule: 3 in training_mode
      when: training_mode and output_count < 3
      reason: The evaluator makes all three anyway.
examples:
  - inputs: {X: [2, 3, 5], scale: [3], B: [3], input_mean: [3], input_var: [3]}
    attrs: {training_mode: true}
    output_count: 3
    outputs: {Y: [2, 3, 5], running_mean: [3], running_var: [3]}
---
since: 15
dtypes:
  T1: [ieee, bfloat16]
inputs:
  scale: {dtype: T1}
  B: {dtype: T1}
