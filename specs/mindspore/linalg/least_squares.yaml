op: LstsqV2
doc: The `x` that brings `A @ x` closest to `B`. What else is made depends on the driver.
attrs:
  driver: {type: str, choices: {gels: 0, gelsy: 1, gelsd: 2, gelss: 3}, optional: true}
dtypes:
  T: [all]
inputs:
  A: {shape: "(*left, M, N)", dtype: T}
  B: {dtype: T}
let:
  method: driver if given(driver) else "gelsy"
  batch: broadcast(left, right)
cases:
  - when: B.rank < A.rank
    inputs: {B: "(*right, M)"}
    let: {columns: ()}
  - inputs: {B: "(*right, M, K)"}
    let: {columns: "(K,)"}
require:
  - len(right) == len(left)
outputs:
  solution: (*batch, N, *columns)
  residuals:
    shape: (*batch, prod(columns)) if M > N and method != "gelsy" else (0,)
    dtype: real_part(T)
  rank: {shape: '(0,) if method == "gels" else left', dtype: int64}
  singular_values:
    shape: (*left, min(M, N)) if method in ("gelsd", "gelss") else (0,)
    dtype: real_part(T)
reference:
  wrong:
    - {when: left != right and 0 in batch, reason: MindSpore does not broadcast a batch of 1 to 0.}
sample:
  A.shape: [0, 1, 2, 3, 4]
examples:
  - inputs: {A: [5, 3], B: [5, 2]}
    attrs: {driver: gelsd}
    outputs: {solution: [3, 2], residuals: [2], rank: [], singular_values: [3]}
---
op: LstsqV2Grad
doc: The gradients of LstsqV2's operands, from that of its solution.
dtypes:
  T: [all]
inputs:
  gX: {dtype: T}
  A: {dtype: T}
  B: {dtype: T}
require:
  - check: gX.shape == mindspore.LstsqV2(A, B).solution.shape
    message: gX {gX.shape} must have the shape of the solution
outputs:
  gA: A.shape
  gB: B.shape
reference:
  lenient:
    - {rule: shape of the solution, reason: The CPU kernel does not check the gradient's shape.}
    - {rule: M is, reason: Nor does it compare the rows of A and B.}
    - {rule: len(right) == len(left), reason: Nor their ranks.}
    - {rule: its rank must be, reason: It takes a scalar.}
    - {rule: do not broadcast, reason: It does not compare the batch dims.}
