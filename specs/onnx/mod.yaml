op: Mod
since: 10
doc: The remainder of A by B, which broadcast. It has the sign of B, or with fmod that of A.
attrs:
  fmod: {type: bool, default: false}
dtypes:
  T: [numeric, bfloat16 since 13]
inputs:
  A: {dtype: T}
  B: {dtype: T}
require:
  - check: fmod or T in integer
    message: "{T} needs fmod"
outputs:
  C:
    shape: broadcast(A.shape, B.shape)
    value: >-
      (abs(at(A, i)) % abs(at(B, i)) * (-1 if at(A, i) < 0 else 1) if fmod else at(A, i) % at(B, i)
       for i in indices(C.shape))
examples:
  - {inputs: {A: {dtype: int64, value: [7, -7]}, B: {value: [3]}}, outputs: {C: {value: [1, 2]}}}
  - inputs: {A: {dtype: int64, value: [7, -7]}, B: {value: [3]}}
    attrs: {fmod: true}
    outputs: {C: {value: [1, -1]}}
---
since: 28
require: []
