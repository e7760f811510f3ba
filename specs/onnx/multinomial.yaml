op: Multinomial
since: 7
doc: Draws classes for each row of log-probabilities.
attrs:
  dtype: {type: dtype, default: int32, choices: [index_type]}
  sample_size: {type: int, default: 1, min: 1}
  seed: {type: float, optional: true}
dtypes:
  T1: [drawable]
inputs:
  input: {shape: (batch, classes), dtype: T1}
require:
  - classes >= 1
outputs:
  output: {shape: (batch, sample_size), dtype: dtype}
reference:
  wrong:
    - {when: batch == 0, reason: onnxruntime refuses an empty batch.}
examples:
  - inputs: {input: [2, 9]}
    attrs: {sample_size: 4}
    outputs: {output: {shape: [2, 4], dtype: int32}}
