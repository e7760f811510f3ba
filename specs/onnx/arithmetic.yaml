op: Add
since: 7
doc: Adds two tensors, which broadcast.
dtypes:
  T: [ieee, wide_integer, bfloat16 since 13, integer since 14]
inputs:
  A: {dtype: T}
  B: {dtype: T}
outputs:
  C:
    shape: broadcast(A.shape, B.shape)
    value: (at(A, i) + at(B, i) for i in indices(C.shape))
    value_range: >-
      sum_range(value_range(A), value_range(B), numel(A), numel(B))
      if pairs_all(A, B, C.shape) else None
examples:
  - {inputs: {A: [2, 1, 0], B: [3, 1]}, outputs: {C: [2, 3, 0]}}
  - {inputs: {A: [2, 3], B: [2]}, error: do not broadcast}
---
op: Sub
extends: Add
since: 7
doc: Subtracts B from A, which broadcast.
outputs:
  C:
    value: (at(A, i) - at(B, i) for i in indices(C.shape))
    value_range: >-
      sum_range(value_range(A), negated_range(value_range(B)), numel(A), numel(B))
      if pairs_all(A, B, C.shape) else None
examples:
  - inputs: {A: {dtype: int64, value: [5, 1]}, B: {value: [2]}}
    outputs: {C: {value: [3, -1]}}
---
op: Mul
extends: Add
since: 7
doc: Multiplies two tensors, which broadcast.
outputs:
  C:
    value: (at(A, i) * at(B, i) for i in indices(C.shape))
    value_range: >-
      product_range(value_range(A), value_range(B), numel(A), numel(B))
      if pairs_all(A, B, C.shape) else None
examples:
  - inputs: {A: {dtype: int64, value: [5, 1]}, B: {value: [2]}}
    outputs: {C: {value: [10, 2]}}
---
op: Div
extends: Add
since: 7
doc: Divides A by B, which broadcast. A quotient of integers is rounded toward zero.
outputs:
  C:
    value: >-
      (trunc_div(at(A, i), at(B, i)) if T in integer else at(A, i) / at(B, i)
       for i in indices(C.shape))
    value_range: null
examples:
  - inputs: {A: {dtype: int64, value: [7, -7]}, B: {value: [2]}}
    outputs: {C: {value: [3, -3]}}
