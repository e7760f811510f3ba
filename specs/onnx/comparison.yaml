op: Equal
since: 7
doc: Tells where A equals B. The two broadcast.
dtypes:
  T: [index_type, bool, numeric since 11, bfloat16 since 13, string since 19]
inputs:
  A: {dtype: T}
  B: {dtype: T}
outputs:
  C:
    shape: broadcast(A.shape, B.shape)
    dtype: bool
    value: (at(A, i) == at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [1, 2]}, B: {value: [2]}}, outputs: {C: {value: [false, true]}}}
---
op: Greater
extends: Equal
since: 7
doc: Tells where A is above B. The two broadcast.
dtypes:
  T: [ieee, integer since 9, bfloat16 since 13]
outputs:
  C:
    value: (at(A, i) > at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [2, 3]}, B: {value: [2]}}, outputs: {C: {value: [false, true]}}}
---
op: Less
extends: Greater
since: 7
doc: Tells where A is below B. The two broadcast.
outputs:
  C:
    value: (at(A, i) < at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [1, 2]}, B: {value: [2]}}, outputs: {C: {value: [true, false]}}}
---
op: GreaterOrEqual
extends: Equal
since: 12
doc: Tells where A is at least B. The two broadcast.
dtypes:
  T: [numeric, bfloat16 since 16]
outputs:
  C:
    value: (at(A, i) >= at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [1, 2]}, B: {value: [2]}}, outputs: {C: {value: [false, true]}}}
---
op: LessOrEqual
extends: GreaterOrEqual
since: 12
doc: Tells where A is at most B. The two broadcast.
outputs:
  C:
    value: (at(A, i) <= at(B, i) for i in indices(C.shape))
examples:
  - {inputs: {A: {value: [2, 3]}, B: {value: [2]}}, outputs: {C: {value: [true, false]}}}
