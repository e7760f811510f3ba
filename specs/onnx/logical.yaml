op: And
since: 7
doc: Tells where both A and B are true. The two broadcast.
inputs:
  A: {dtype: bool}
  B: {dtype: bool}
outputs:
  C:
    shape: broadcast(A.shape, B.shape)
    value: (at(A, i) and at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [true, false]}, B: {value: [true]}}, outputs: {C: {value: [true, false]}}}
---
op: Or
extends: And
since: 7
doc: Tells where A or B is true. The two broadcast.
outputs:
  C:
    value: (at(A, i) or at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [true, false]}, B: {value: [true]}}, outputs: {C: {value: [true, true]}}}
---
op: Xor
extends: And
since: 7
doc: Tells where just one of A and B is true. The two broadcast.
outputs:
  C:
    value: (at(A, i) != at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [true, false]}, B: {value: [true]}}, outputs: {C: {value: [false, true]}}}
---
op: Not
doc: Tells where X is false.
inputs:
  X: {dtype: bool}
outputs:
  Y: {shape: X.shape, value: (not v for v in X.value)}
examples:
  - {inputs: {X: {value: [true, false]}}, outputs: {Y: {value: [false, true]}}}
