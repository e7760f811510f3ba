op: [ArgMaxWithValue, ArgMinWithValue]
doc: Where along an axis the greatest or the least element is, and that element.
attrs:
  axis: {type: int, default: 0, min: first_axis(dims), max: last_axis(dims)}
  keep_dims: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: [floats, signed, unsigned, bool]}
let:
  kept: reduced_along(dims, axis, keep_dims)
require:
  - check: 0 not in dims
    message: nothing can be picked from an empty input
outputs:
  index: {shape: kept, dtype: int64}
  values: kept
examples:
  - {inputs: {input: [2, 3]}, attrs: {axis: 1, keep_dims: true}, outputs: {index: [2, 1], values: [2, 1]}}
---
op: [MaxDim, MinDim]
doc: The greatest or the least element along an axis, and where it is.
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
  keepdim: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: [floats, signed, unsigned, bool]}
let:
  kept: reduced_along(dims, dim, keepdim)
require:
  - check: 0 not in dims
    message: nothing can be picked from an empty input
outputs:
  values: kept
  index: {shape: kept, dtype: int64}
---
op: MedianDim
extends: MaxDim
rename: {values: y, index: indices}
doc: The middle element along an axis, and where it is.
attrs:
  dim: {default: -1}
reference: none
---
op: Kthvalue
extends: MedianDim
rename: {y: values}
doc: The k-th least element along an axis, and where it is.
signature: [input, k, dim, keepdim]
attrs:
  k: {type: int, min: 1, max: "size_along(dims, dim)"}
inputs:
  input: {dtype: all}
