op: MatMul
doc: The product of two matrices, each of which may be transposed first.
attrs:
  transpose_a: {type: bool, default: false}
  transpose_b: {type: bool, default: false}
dtypes:
  T: [real, complex]
inputs:
  input: {shape: "(_, _)", dtype: T}
  mat2: {shape: "(_, _)", dtype: T}
let:
  a: oriented(input.shape, transpose_a)
  b: oriented(mat2.shape, transpose_b)
require:
  - check: a[1] == b[0]
    message: a matrix of {a} cannot be multiplied by one of {b}
outputs:
  output: (a[0], b[1])
examples:
  - {inputs: {input: [2, 3], mat2: [3, 4]}, outputs: {output: [2, 4]}}
  - {inputs: {input: [3, 2], mat2: [3, 4]}, attrs: {transpose_a: true}, outputs: {output: [2, 4]}}
  - {inputs: {input: [2, 3], mat2: [4, 3]}, error: cannot be multiplied}
