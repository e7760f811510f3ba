op: SortExt
doc: The elements in order along an axis, and where each came from.
attrs:
  dim: {type: int, default: -1, min: first_axis(dims), max: last_axis(dims)}
  descending: {type: bool, default: false}
  stable: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: [signed, uint8, float16, bfloat16, float32]}
outputs:
  output: dims
  indices: {shape: dims, dtype: int64}
reference: none
---
op: ArgSort
extends: SortExt
doc: The indices that put the elements in order along an axis.
inputs:
  input: {dtype: all}
outputs:
  output: {shape: dims, dtype: int64}
  indices: null
---
op: TopkExt
doc: The k greatest or least elements along an axis, and where they are.
attrs:
  k: {type: int, min: 0}
  dim: {type: int, default: -1, min: first_axis(dims), max: last_axis(dims)}
  largest: {type: bool, default: true}
  sorted: {type: bool, default: true}
inputs:
  input: {shape: (*dims), dtype: [floats, signed, unsigned]}
let:
  top: put(dims, dim, k) if len(dims) > 0 else ()
require:
  - check: k <= size_along(dims, axis_index(dim, max(len(dims), 1)))
    message: the axis has fewer than {k} elements
outputs:
  values: top
  indices: {shape: top, dtype: int64}
reference: none
examples:
  - {inputs: {input: [2, 9]}, attrs: {k: 3}, outputs: {values: [2, 3], indices: [2, 3]}}
---
op: SearchSorted
doc: Where each value would go in a sorted row. One row may serve all the values.
attrs:
  dtype: {type: dtype, choices: [index_type], default: int64}
  right: {type: bool, default: false}
inputs:
  sorted_sequence: {shape: "(*rows, L)", dtype: all}
  values: {dtype: all}
  sorter: {shape: "(*rows, L)", dtype: int64, optional: true}
require:
  - check: len(rows) == 0 or values.rank > 0 and values.shape[:-1] == rows
    message: the values {values.shape} must have the rows {rows}
outputs:
  output: {shape: values.shape, dtype: dtype}
reference:
  wrong:
    - {when: given(sorter), reason: The CPU kernel takes no sorter.}
    - {when: values.dtype != sorted_sequence.dtype, reason: Nor two dtypes.}
    - {error: bad_function_call, reason: It lacks some dtypes.}
    - error: the dimension of `v` and output
      reason: Its check of the output's size fails for int32.
