op: Trilu
since: 14
doc: Zeroes what lies on one side of the k-th diagonal of each matrix.
attrs:
  upper: {type: bool, default: true}
dtypes:
  T: [basic, bfloat16]
inputs:
  input: {shape: "(*batch, N, M)", dtype: T}
  k: {dtype: int64, optional: true}
require:
  - not given(k) or is_scalar(k)
outputs:
  output: (*batch, N, M)
examples:
  - {inputs: {input: [2, 3, 4], k: []}, outputs: {output: [2, 3, 4]}}
