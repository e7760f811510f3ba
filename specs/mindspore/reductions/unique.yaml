op: UniqueConsecutive
doc: Keeps one of each run of equal elements, or of equal slices along an axis.
attrs:
  return_inverse: {type: bool, default: false}
  return_counts: {type: bool, default: false}
  dim: {type: int, optional: true, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  size: dims[dim] if given(dim) else numel(dims)
  found: unknown(max=size)
outputs:
  output: put(dims, dim, found) if given(dim) else (found,)
  # With a `dim`, both get room whether or not they were asked for, as in UniqueDim.
  inverse_indices: {shape: "(size,) if given(dim) else dims if return_inverse else ()", dtype: int64}
  counts: {shape: "(found,) if given(dim) or return_counts else ()", dtype: int64}
reference:
  wrong:
    - when: given(dim) and not (return_inverse and return_counts)
      reason: The CPU kernel shrinks an output that was not asked for to a scalar.
    - when: given(dim) and 0 in dims
      reason: The CPU kernel refuses an empty input, or gives only empty vectors.
examples:
  - inputs: {input: [2, 3]}
    attrs: {dim: 1, return_inverse: true}
    outputs: {output: [2, null], inverse_indices: [3], counts: [null]}
---
op: UniqueDim
doc: The distinct slices along an axis, which of them each slice is, and how often each occurs.
attrs:
  sorted: bool
  return_inverse: bool
  dim: {type: int, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  found: unknown(max=dims[dim])
outputs:
  output: put(dims, dim, found)
  inverse_indices: {shape: "(dims[dim],)", dtype: int64}
  counts: {shape: (found), dtype: int64}
reference: none
---
op: InnerUnique
doc: The distinct elements, and which of them each element is.
attrs:
  sorted: {type: bool, default: true}
  return_inverse: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  found: unknown(max=numel(dims))
outputs:
  output: (found)
  inverse_indices: {shape: "dims if return_inverse else (0,)", dtype: int64}
reference: none
---
op: Unique2
extends: InnerUnique
doc: The distinct elements, which of them each element is, and how often each occurs.
attrs:
  return_counts: {type: bool, default: false}
outputs:
  inverse_indices: {shape: dims}
  counts: {shape: "(found,) if return_counts else ()", dtype: int64}
