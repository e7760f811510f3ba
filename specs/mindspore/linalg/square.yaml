op: [Cholesky, CholeskyInverse]
doc: The triangular factor of each positive definite matrix, or the inverse from that factor.
attrs:
  upper: {type: bool, default: false}
inputs:
  input_x: {shape: "(*batch, N, N)", dtype: all}
outputs:
  output: (*batch, N, N)
reference:
  mindspore: "*"
  kernel: matrix_kernels:positive_definite
  wrong:
    - {when: 0 in input_x.shape, reason: The CPU kernel divides by zero on an empty input.}
---
op: CholeskyGrad
doc: The gradient of Cholesky, from its factor `x`.
dtypes:
  T: [all]
inputs:
  x: {shape: "(*batch, N, N)", dtype: T}
  grad: {shape: "(*batch, N, N)", dtype: T}
outputs:
  dx: (*batch, N, N)
reference: none
---
op: MatrixDeterminant
doc: The determinant of each square matrix.
inputs:
  input: {shape: "(*batch, N, N)", dtype: all}
require:
  - N >= 2
outputs:
  output: batch
examples:
  - {inputs: {input: [5, 3, 3]}, outputs: {output: [5]}}
---
op: LogMatrixDeterminant
doc: The sign of each determinant, and the logarithm of its magnitude.
inputs:
  input: {shape: "(*batch, N, N)", dtype: all}
require:
  - N >= 2
outputs:
  sign: batch
  output: batch
---
op: MatrixExp
doc: The exponential of each square matrix.
inputs:
  input: {shape: "(*batch, N, N)", dtype: all}
require:
  - N >= 1
outputs:
  output: (*batch, N, N)
reference: none
---
op: MatrixInverseExt
extends: MatrixExp
doc: The inverse of each square matrix.
inputs:
  input: {dtype: float32}
require:
  - input.rank <= 6
---
op: Eig
doc: The eigenvalues of each square matrix, and its eigenvectors if asked for.
attrs:
  compute_v: {type: bool, default: false}
inputs:
  x: {shape: "(*batch, N, N)", dtype: [float32, float64, complex]}
let:
  C: promote(x.dtype, complex64)
outputs:
  eigen_values: {shape: "(*batch, N)", dtype: C}
  eigen_vectors: {shape: "(*batch, N, N) if compute_v else ()", dtype: C}
reference:
  wrong:
    - {when: 0 in x.shape, reason: The CPU kernel divides by zero on an empty input.}
