op: RandpermV2
doc: The integers below `n`, in random order.
attrs:
  n: {type: int, min: 1}
  seed: {type: int, default: 0, min: -1}
  offset: {type: int, default: 0, min: 0}
  dtype: {type: dtype, choices: [signed, uint8, float16, float32, float64], default: int64}
require:
  - check: cast(n - 1, dtype) == n - 1
    message: "{dtype} cannot hold {n - 1}"
outputs:
  output: {shape: (n), dtype: dtype}
examples:
  - {attrs: {n: 300, dtype: int8}, error: cannot hold}
---
op: RandpermExt
doc: The integers below `n`, in random order.
signature: [n, seed, offset, dtype]
attrs:
  n: {type: int, min: 0}
  dtype: {type: dtype, choices: [real], default: int64}
inputs:
  seed: {dtype: int64}
  offset: {dtype: int64}
outputs:
  output: {shape: (n), dtype: dtype}
reference: none
