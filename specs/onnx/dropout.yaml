op: Dropout
since: 7
doc: Zeroes random elements while training, and can tell which it kept.
attrs:
  ratio: {type: float, default: 0.5}
dtypes:
  T: [ieee, bfloat16 since 13, float8 since 22]
inputs:
  data: {dtype: T}
outputs:
  output: data.shape
  mask: {shape: data.shape, dtype: bool if opset >= 10 else T, optional: true}
examples:
  - inputs: {data: [2, 3]}
    output_count: 2
    outputs: {output: [2, 3], mask: {shape: [2, 3], dtype: bool}}
---
since: 12
attrs:
  ratio: null
  seed: {type: int, optional: true}
dtypes:
  T1: [ieee, bfloat16 since 22, float8 since 22]
inputs:
  ratio: {shape: (), dtype: T1, optional: true}
  training_mode: {shape: (), dtype: bool, optional: true}
reference:
  wrong:
    - when: given(training_mode) and (T not in ieee or given(ratio) and ratio.dtype not in ieee)
      reason: Only the evaluator takes these dtypes, and in training it widens them.
examples:
  - {inputs: {data: [2, 3], ratio: [], training_mode: []}, outputs: {output: [2, 3]}}
