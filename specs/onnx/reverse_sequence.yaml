op: ReverseSequence
since: 10
doc: Reverses the first steps of each sequence in a batch, as many as its length says.
attrs:
  batch_axis: {type: int, default: 1, choices: [0, 1]}
  time_axis: {type: int, default: 0, choices: [0, 1]}
dtypes:
  T: [basic, bfloat16 since 28]
inputs:
  input: {shape: "(D0, D1, *rest)", dtype: T}
  sequence_lens:
    shape: (batch)
    dtype: int64
    values: {min: 0, max: D0 if time_axis == 0 else D1}
require:
  - batch_axis != time_axis
outputs:
  Y: (same(D0, batch), D1, *rest) if batch_axis == 0 else (D0, same(D1, batch), *rest)
examples:
  - {inputs: {input: [5, 2, 8], sequence_lens: [2]}, outputs: {Y: [5, 2, 8]}}
  - {inputs: {input: [5, 2, 8], sequence_lens: [5]}, error: must be the same}
