op: linalg_svd
doc: Factors each matrix into U, its singular values S, and Vh.
attrs:
  full_matrices: {type: bool, default: true}
  driver: {type: str, choices: [gesvd, gesvdj, gesvda], optional: true}
inputs:
  A: {shape: "(*batch, M, N)", dtype: [float32, float64, complex]}
let:
  K: min(M, N)
outputs:
  U: (*batch, M, M if full_matrices else K)
  S:
    shape: (*batch, K)
    dtype: lookup(A.dtype, (complex64, float32), (complex128, float64), default=A.dtype)
  Vh: (*batch, N if full_matrices else K, N)
reference:
  wrong:
    - {when: given(driver), reason: Only CUDA has drivers.}
examples:
  - {inputs: {A: [5, 3]}, outputs: {U: [5, 5], S: [3], Vh: [3, 3]}}
  - {inputs: {A: [5, 3]}, attrs: {full_matrices: false}, outputs: {U: [5, 3], S: [3], Vh: [3, 3]}}
