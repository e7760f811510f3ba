op: BatchMatMul
doc: Multiplies stacks of matrices, whose leading dims must be equal, as on the CPU and the GPU.
attrs:
  transpose_a: {type: bool, default: false}
  transpose_b: {type: bool, default: false}
dtypes:
  T: [numeric]
inputs:
  x: {shape: "(*batch, _, _)", dtype: T}
  y: {shape: "(*batch, _, _)", dtype: T}
let:
  a: oriented(x.shape, transpose_a)
  b: oriented(y.shape, transpose_b)
require:
  - check: a[1] == b[0]
    message: a matrix of {a} cannot be multiplied by one of {b}
outputs:
  output: (*batch, a[0], b[1])
examples:
  - {inputs: {x: [5, 7, 2, 3], y: [5, 7, 3, 4]}, outputs: {output: [5, 7, 2, 4]}}
  - inputs: {x: [null, 2, 3], y: [7, 4, 3]}
    attrs: {transpose_b: true}
    outputs: {output: [7, 2, 4]}
