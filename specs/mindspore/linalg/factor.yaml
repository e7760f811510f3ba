op: Qr
doc: Factors each matrix into an orthogonal and an upper triangular one.
attrs:
  full_matrices: {type: bool, default: false}
inputs:
  x: {shape: "(*batch, M, N)", dtype: all}
let:
  K: M if full_matrices else min(M, N)
outputs:
  q: (*batch, M, K)
  r: (*batch, K, N)
examples:
  - {inputs: {x: [5, 3]}, outputs: {q: [5, 3], r: [3, 3]}}
---
op: LinalgQr
doc: Factors each matrix into an orthogonal and an upper triangular one. The mode `r` leaves Q empty.
attrs:
  mode: {type: str, choices: {reduced: 0, complete: 1, r: 2}, default: reduced}
inputs:
  A: {shape: "(*batch, M, N)", dtype: float32}
let:
  K: M if mode == "complete" else min(M, N)
require:
  - A.rank <= 6
outputs:
  Q: (0,) if mode == "r" else (*batch, M, K)
  R: (*batch, K, N)
reference: none
---
op: Geqrf
doc: The QR factors of each matrix, as Householder reflectors and their scales.
inputs:
  input: {shape: "(*batch, M, N)", dtype: all}
outputs:
  y: (*batch, M, N)
  tau: (*batch, min(M, N))
reference:
  wrong:
    - {when: 0 in input.shape, reason: The CPU kernel divides by zero on an empty input.}
---
op: Svd
doc: The singular values of each matrix, and its left and right singular vectors if asked for.
attrs:
  full_matrices: {type: bool, default: false}
  compute_uv: {type: bool, default: true}
inputs:
  input: {shape: "(*batch, M, N)", dtype: [float32, float64, complex]}
let:
  K: min(M, N)
outputs:
  s: (*batch, K)
  u: (*batch, M, M if full_matrices else K) if compute_uv else (1,)
  v: (*batch, N, N if full_matrices else K) if compute_uv else (1,)
reference:
  wrong:
    - {when: 0 in input.shape, reason: The CPU kernel takes no empty input.}
