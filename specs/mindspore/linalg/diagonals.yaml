op: Diag
doc: Puts a tensor on the diagonal of one with its dims twice over.
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - len(dims) >= 1
outputs:
  output: (*dims, *dims)
---
op: DiagExt
doc: Puts a vector on a diagonal of a square matrix, or takes that diagonal of a matrix.
attrs:
  diagonal: {type: int, default: 0}
inputs:
  input: {dtype: all}
cases:
  - when: input.rank == 1
    inputs: {input: (L)}
    outputs: {output: "(L + abs(diagonal), L + abs(diagonal))"}
  - inputs: {input: "(M, N)"}
    require:
      - -M <= diagonal <= N
    outputs: {output: "(min(M + min(diagonal, 0), N - max(diagonal, 0)),)"}
outputs:
  output: {dtype: input.dtype}
reference: none
---
op: [Diagonal, DiagonalView]
doc: Takes a diagonal of the matrices that two axes span, and puts it last.
attrs:
  offset: {type: int, default: 0}
  dim1: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  dim2: {type: int, default: 1, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  length: max(0, min(dims[dim1] + min(offset, 0), dims[dim2] - max(offset, 0)))
require:
  - check: are_distinct_axes((dim1, dim2), dims)
    message: dim1 and dim2 are the same axis
outputs:
  output: (*remove(dims, (dim1, dim2)), length)
examples:
  - {inputs: {input: [3, 5, 7]}, attrs: {offset: 3}, outputs: {output: [7, 2]}}
---
op: InplaceFillDiagonal
doc: Writes a number over the main diagonal. With `wrap`, it starts again down a tall matrix.
attrs:
  fill_value: number
  wrap: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - len(dims) >= 2
  - check: len(dims) == 2 or all(d == dims[0] for d in dims)
    message: more than two dims must all be equal, unlike {dims}
outputs:
  out: {alias: input}
reference: none
---
op: Triu
doc: Zeroes what lies below a diagonal of each matrix.
attrs:
  diagonal: {type: int, default: 0}
inputs:
  input: {shape: "(*batch, M, N)", dtype: all}
outputs:
  output: (*batch, M, N)
---
op: TrilExt
extends: Triu
doc: Zeroes what lies above a diagonal of each matrix.
inputs:
  input: {dtype: [floats, signed, unsigned, bool]}
reference: none
