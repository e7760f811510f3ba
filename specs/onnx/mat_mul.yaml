op: MatMul
doc: The matrix product, broadcast over leading dims. A vector loses the dim that it would lend.
dtypes:
  T: [ieee, wide_integer since 9, bfloat16 since 13]
inputs:
  A: {dtype: T}
  B: {dtype: T}
cases:
  - when: B.rank == 1
    inputs: {A: "(*rows, K)", B: "(K,)"}
    outputs: {Y: rows}
  - when: A.rank == 1
    inputs: {A: "(K,)", B: "(*right, K, N)"}
    outputs: {Y: "(*right, N)"}
  - inputs: {A: "(*left, M, K)", B: "(*right, K, N)"}
    outputs: {Y: "(*broadcast(left, right), M, N)"}
outputs:
  Y: {dtype: T}
examples:
  - {inputs: {A: [5, 1, 3, 4], B: [2, 4, 6]}, outputs: {Y: [5, 2, 3, 6]}}
  - {inputs: {A: [4], B: [2, 4, 6]}, outputs: {Y: [2, 6]}}
  - {inputs: {A: [4], B: [4]}, outputs: {Y: []}}
---
op: MatMulInteger
extends: MatMul
since: 10
doc: Multiplies matrices of 8-bit integers, less their zero points, into 32-bit sums.
dtypes: {T: null, T1: [int8, uint8], T2: [int8, uint8]}
inputs:
  A: {dtype: T1}
  B: {dtype: T2}
  a_zero_point: {dtype: T1, optional: true}
  b_zero_point: {dtype: T2, optional: true}
require:
  - not given(a_zero_point) or per_row(a_zero_point, A)
  - not given(b_zero_point) or per_column(b_zero_point, B)
outputs:
  Y: {dtype: int32}
reference:
  wrong:
    - {when: numel(A) == 0, error: crashed, reason: onnxruntime can divide by an empty dim.}
    - when: given(a_zero_point) and a_zero_point.rank == 1 and numel(a_zero_point) > 1
      reason: The evaluator takes a vector of zero points for the columns, not for the rows.
examples:
  - inputs: {A: [4, 3], B: [3, 2], a_zero_point: [], b_zero_point: [2]}
    outputs: {Y: {shape: [4, 2], dtype: int32}}
