op: BatchNormalization
since: 9
doc: Standardizes each channel across the batch, then scales and shifts it.
attrs:
  epsilon: {type: float, default: 1.0e-5}
  momentum: {type: float, default: 0.9}
dtypes:
  T: [ieee, bfloat16 since 14]
inputs:
  X: {dtype: T}
  scale: {shape: "(C,)", dtype: T}
  B: {shape: "(C,)", dtype: T}
  mean: {shape: "(C,)", dtype: T}
  var: {shape: "(C,)", dtype: T}
cases:
  - when: X.rank == 1
    require: [C == 1]
    outputs: {Y: X.shape}
  - inputs: {X: "(N, C, *spatial)"}
    outputs: {Y: "(N, C, *spatial)"}
require:
  - {check: "output_count in (1, 5)", message: "there is 1 output, or 5 in training"}
outputs:
  Y: {dtype: T}
  mean: {shape: "(C,)", optional: true}
  var: {shape: "(C,)", optional: true}
  saved_mean: {shape: "(C,)", optional: true}
  saved_var: {shape: "(C,)", optional: true}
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
    - {rule: 3 in training_mode, when: training_mode, reason: The evaluator makes all three anyway.}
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
