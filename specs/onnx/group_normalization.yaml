op: GroupNormalization
since: 18
doc: Standardizes each group of channels of each sample, then scales and shifts it.
attrs:
  epsilon: {type: float, default: 1.0e-5}
  num_groups: {type: int, min: 1}
dtypes:
  T: [ieee, bfloat16]
inputs:
  X: {shape: "(N, num_groups * size, *spatial)", dtype: T}
  scale: {shape: "(num_groups,)", dtype: T}
  bias: {shape: "(num_groups,)", dtype: T}
outputs:
  Y: (N, num_groups * size, *spatial)
reference:
  wrong:
    - {when: numel(X) == 0, reason: Its expansion into Reshape takes a dim of 0 for a copy.}
  lenient:
    - {rule: does not match, reason: Its expansion reshapes and broadcasts whatever it is given.}
examples:
  - {inputs: {X: [3, 4, 2], scale: [2], bias: [2]}, attrs: {num_groups: 2}, outputs: {Y: [3, 4, 2]}}
  - {inputs: {X: [3, 5, 2], scale: [2], bias: [2]}, attrs: {num_groups: 2}, error: divisible}
---
since: 21
attrs:
  stash_type: {type: dtype, choices: [ieee, bfloat16], default: float32}
inputs:
  scale: {shape: "(num_groups * size,)"}
  bias: {shape: "(num_groups * size,)"}
reference:
  lenient: null
examples:
  - {inputs: {X: [3, 4, 2], scale: [4], bias: [4]}, attrs: {num_groups: 2}, outputs: {Y: [3, 4, 2]}}
