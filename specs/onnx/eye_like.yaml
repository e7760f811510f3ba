op: EyeLike
since: 9
doc: Makes a matrix of the input's shape, with ones on the k-th diagonal and zeros elsewhere.
attrs:
  dtype: {type: dtype, optional: true, choices: [numeric, bool, bfloat16 since 22]}
  k: {type: int, default: 0}
dtypes:
  T1: [numeric, bool, bfloat16 since 22]
inputs:
  input: {shape: (N, M), dtype: T1}
outputs:
  output:
    shape: (N, M)
    dtype: dtype if given(dtype) else T1
examples:
  - inputs: {input: [2, 3]}
    attrs: {dtype: int8}
    outputs: {output: {shape: [2, 3], dtype: int8}}
