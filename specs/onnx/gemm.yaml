op: Gemm
since: 7
doc: The product of two matrices, each perhaps transposed, scaled and added to a third.
attrs:
  alpha: {type: float, default: 1.0}
  beta: {type: float, default: 1.0}
  transA: {type: bool, default: false}
  transB: {type: bool, default: false}
dtypes:
  T: [ieee, wide_integer since 9, bfloat16 since 13]
inputs:
  A: {dtype: T}
  B: {dtype: T}
  C: {dtype: T}
cases:
  - {when: transA and transB, inputs: {A: "(K, M)", B: "(N, K)"}}
  - {when: transA, inputs: {A: "(K, M)", B: "(K, N)"}}
  - {when: transB, inputs: {A: "(M, K)", B: "(N, K)"}}
  - {inputs: {A: "(M, K)", B: "(K, N)"}}
let:
  out: (M, N)
require:
  - {check: "stretches_to(C.shape, out)", message: "C does not broadcast to {out}"}
outputs:
  Y: out
examples:
  - {inputs: {A: [8, 512], B: [10, 512], C: [10]}, attrs: {transB: true}, outputs: {Y: [8, 10]}}
  - {inputs: {A: [1, 4], B: [4, 3], C: [2, 3]}, error: does not broadcast}
---
since: 11
inputs:
  C: {optional: true}
require:
  - {check: "not given(C) or stretches_to(C.shape, out)", message: "C does not broadcast to {out}"}
---
since: 29
cases:
  - when: transA and A.rank > 1
    inputs: {A: "(*batch, K, M)"}
    let: {rows: "(*batch, M)"}
  - inputs: {A: "(*rows, K)"}
inputs:
  B: {shape: "(height, width)"}
let:
  N: height if transB else width
  out: (*rows, N)
require:
  - ...
  - K == (width if transB else height)
examples:
  - {inputs: {A: [2, 4, 5], B: [4, 3]}, attrs: {transA: true}, outputs: {Y: [2, 5, 3]}}
  - {inputs: {A: [4], B: [4, 3]}, attrs: {transA: true}, outputs: {Y: [3]}}
