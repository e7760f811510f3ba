op: MatMulExt
doc: The matrix product, broadcast over leading dims. A vector loses the dim that it would lend.
dtypes:
  T: [numeric]
inputs:
  input: {dtype: T}
  other: {dtype: T}
outputs:
  output: onnx.MatMul(input.shape, other.shape).shape
examples:
  - {inputs: {input: [7, 1, 2, 3], other: [5, 3, 4]}, outputs: {output: [7, 5, 2, 4]}}
  - {inputs: {input: [3], other: [5, 3, 4]}, outputs: {output: [5, 4]}}
---
op: BatchMatMulExt
doc: Multiplies two stacks of matrices.
dtypes:
  T: [numeric]
inputs:
  input: {shape: "(B, M, K)", dtype: T}
  mat2: {shape: "(B, K, N)", dtype: T}
outputs:
  output: (B, M, N)
---
op: Mm
doc: The product of two matrices.
dtypes:
  T: [all]
inputs:
  input: {shape: "(M, K)", dtype: T}
  mat2: {shape: "(K, N)", dtype: T}
outputs:
  output: (M, N)
reference: none
---
op: Mv
doc: The product of a matrix and a vector.
dtypes:
  T: [all]
inputs:
  input: {shape: "(M, K)", dtype: T}
  vec: {shape: (K), dtype: T}
outputs:
  output: (M)
reference: none
---
op: Dot
doc: The inner product of two vectors.
dtypes:
  T: [all]
inputs:
  input: {shape: (K), dtype: T}
  other: {shape: (K), dtype: T}
outputs:
  output: ()
reference: none
---
op: Outer
doc: The product of each element of one vector with each of another.
inputs:
  input: {shape: (M), dtype: all}
  vec2: {shape: (N), dtype: all}
let:
  T: promote(input, vec2)
require:
  - check: T in real or T == bool
    message: it cannot multiply elements of {T}
outputs:
  output: {shape: "(M, N)", dtype: T}
reference: none
---
op: Cross
doc: The cross product of the vectors along an axis of size 3, by default the first such axis.
attrs:
  dim: {type: int, default: -65530, doc: The default stands for no axis.}
dtypes:
  T: [numeric]
inputs:
  input: {dtype: T}
  other: {dtype: T}
let:
  dims: broadcast(input.shape, other.shape)
require:
  - input.rank == other.rank
  - dim == -65530 or -len(dims) <= dim < len(dims)
  - check: 3 in dims if dim == -65530 else dims[dim] == 3
    message: the vectors of {dims} must have 3 elements
outputs:
  output: dims
reference:
  wrong:
    - error: The size of inputs dim must be 3
      reason: The CPU kernel does not stretch the vectors themselves.
  lenient:
    - rule: input.rank == other.rank
      reason: The CPU kernel takes some such calls, and dies of others.
