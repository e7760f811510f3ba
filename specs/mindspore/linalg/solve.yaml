op: SolveTriangular
doc: Solves `a @ x == b` for triangular matrices. `b` holds vectors or matrices.
attrs:
  trans: {type: int, default: 0, choices: [0, 1, 2], doc: "1 transposes `a`, and 2 also conjugates it."}
  lower: {type: bool, default: false}
  unit_diagonal: {type: bool, default: false}
dtypes:
  T: [signed, complex, float16, float32, float64]
inputs:
  a: {shape: "(*batch, N, N)", dtype: T}
  b: {dtype: T}
cases:
  - when: b.rank < a.rank
    inputs: {b: "(*batch, N)"}
    outputs: {output: "(*batch, N)"}
  - inputs: {b: "(*batch, N, K)"}
    outputs: {output: "(*batch, N, K)"}
outputs:
  output: {dtype: float64 if T == int64 else as_float(T)}
examples:
  - {inputs: {a: [2, 3, 3], b: [2, 3]}, outputs: {output: [2, 3]}}
---
op: TriangularSolve
doc: Solves `A @ x == b` for triangular matrices, and gives `A` as it was broadcast.
attrs:
  upper: {type: bool, default: true}
  transpose: {type: bool, default: false}
  unitriangular: {type: bool, default: false}
dtypes:
  T: [all]
inputs:
  b: {shape: "(*right, N, K)", dtype: T}
  A: {shape: "(*left, N, N)", dtype: T}
let:
  batch: broadcast(left, right)
require:
  - A.rank <= 6 and b.rank <= 6
outputs:
  solution: (*batch, N, K)
  cloned_coefficient: (*batch, N, N)
reference: none
