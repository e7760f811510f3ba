op: IsNaN
since: 9
doc: Tells which elements are NaN.
dtypes:
  T1: [ieee, bfloat16 since 13, float8 since 20]
inputs:
  X: {dtype: T1}
outputs:
  Y: {shape: X.shape, dtype: bool}
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
---
op: IsInf
since: 10
doc: Tells which elements are infinite.
attrs:
  detect_negative: {type: bool, default: true}
  detect_positive: {type: bool, default: true}
dtypes:
  T1: [float32, float64, float16 since 20, bfloat16 since 20, float8 since 20]
inputs:
  X: {dtype: T1}
outputs:
  Y: {shape: X.shape, dtype: bool}
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
