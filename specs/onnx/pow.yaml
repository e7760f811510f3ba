op: Pow
since: 7
doc: Raises X to the power Y. The two broadcast.
dtypes:
  T: [ieee, index_type since 12, bfloat16 since 13]
inputs:
  X: {dtype: T}
  Y: {dtype: T}
outputs:
  Z:
    shape: broadcast(X.shape, Y.shape)
    # Kernels round a power of floats in their own ways, so only one that needs no rounding is known.
    value: >-
      (at(X, i) ** at(Y, i)
       if T in integer and Y.dtype in integer or is_exact_power(at(X, i), at(Y, i)) else unknown()
       for i in indices(Z.shape))
examples:
  - {inputs: {X: [2, 1], Y: [3]}, outputs: {Z: [2, 3]}}
---
since: 12
dtypes:
  T1: [numeric, bfloat16 since 15]
inputs:
  Y: {dtype: T1}
examples:
  - inputs: {X: {dtype: int64, value: [2, 3]}, Y: {dtype: float32, value: [2]}}
    outputs: {Z: {dtype: int64, value: [4, 9]}}
