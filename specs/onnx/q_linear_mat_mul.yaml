op: QLinearMatMul
since: 10
doc: Multiplies quantized matrices as MatMul does, and quantizes the result.
dtypes:
  T1: [int8, uint8, float8 since 21]
  T2: [int8, uint8, float8 since 21]
  T3: [int8, uint8, float8 since 21]
  TS: [float32, float16 since 21, bfloat16 since 21]
inputs:
  a: {dtype: T1}
  a_scale: {dtype: TS}
  a_zero_point: {dtype: T1}
  b: {dtype: T2}
  b_scale: {dtype: TS}
  b_zero_point: {dtype: T2}
  y_scale: {dtype: TS}
  y_zero_point: {dtype: T3}
require:
  - per_row(a_scale, a) and shaped_like(a_zero_point, a_scale)
  - per_column(b_scale, b) and shaped_like(b_zero_point, b_scale)
  - is_scalar(y_scale) and is_scalar(y_zero_point)
cases:
  - when: b.rank == 1
    inputs: {a: "(*rows, K)", b: "(K,)"}
    outputs: {y: rows}
  - when: a.rank == 1
    inputs: {a: "(K,)", b: "(*right, K, N)"}
    outputs: {y: "(*right, N)"}
  - inputs: {a: "(*left, M, K)", b: "(*right, K, N)"}
    outputs: {y: "(*broadcast(left, right), M, N)"}
outputs:
  y: {dtype: T3}
reference:
  wrong:
    - when: >-
        min(a.rank, b.rank) == 1
        and max(a_scale.rank, b_scale.rank, y_scale.rank, y_zero_point.rank) > 0
      reason: The evaluator broadcasts the product against the scale of the dim that it lost.
    - when: a_scale.rank == 1 and numel(a_scale) > 1
      reason: The evaluator takes a vector of scales for the columns, not for the rows.
    - {when: numel(a) == 0, error: crashed, reason: onnxruntime can divide by an empty dim.}
  lenient:
    - rule: shaped_like(b_zero_point
      when: per_column(b_scale, b) and per_column(b_zero_point, b)
      reason: The scale and the zero point each broadcast by themselves.
examples:
  - inputs:
      a: [2, 2, 4]
      a_scale: []
      a_zero_point: []
      b: [4, 3]
      b_scale: [3]
      b_zero_point: [3]
      y_scale: []
      y_zero_point: {shape: [], dtype: uint8}
    outputs: {y: {shape: [2, 2, 3], dtype: uint8}}
