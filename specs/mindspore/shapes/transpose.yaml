op: TransposeView
doc: Puts the axes in the order that `input_perm` lists.
attrs:
  input_perm: {type: ints, len: len(dims), min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - check: are_distinct_axes(input_perm, dims)
    message: "{input_perm} lists an axis twice"
outputs:
  output: (dims[axis] for axis in input_perm)
ensure:
  - sorted(output.shape) == sorted(dims)
---
op: TransposeExtView
doc: Swaps two axes.
attrs:
  dim0: {type: int, min: first_axis(dims), max: last_axis(dims)}
  dim1: {type: int, min: first_axis(dims), max: last_axis(dims)}
inputs:
  input: {shape: (*dims), dtype: all}
outputs:
  output: put(put(dims, dim0, dims[dim1]), dim1, dims[dim0]) if len(dims) > 0 else ()
ensure:
  - sorted(output.shape) == sorted(dims)
examples:
  - {inputs: {input: [2, 3, 4]}, attrs: {dim0: 0, dim1: -1}, outputs: {output: [4, 3, 2]}}
---
op: TExt
doc: Transposes a matrix, and leaves a vector or a scalar as it is.
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - len(dims) <= 2
outputs:
  output: reversed(dims)
reference:
  lenient:
    - {rule: len(dims) <= 2, reason: Eager mode swaps the first two axes at any rank.}
