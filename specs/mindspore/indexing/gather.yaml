op: GatherD
doc: Picks one element for each index, which replaces that element's own position along an axis.
inputs:
  x: {shape: (*dims), dtype: all}
  dim: {type: int, shape: (), dtype: index_type, values: {min: first_axis(dims), max: last_axis(dims)}}
  index: {shape: (*picks), dtype: index_type}
let:
  axis: dim.value[0]
  off_axis: zip(reduced_along(picks, axis, False), reduced_along(dims, axis, False))
require:
  - check: last_axis(picks) == last_axis(dims)
    message: the index {picks} must have the rank of {dims}
  - check: all(p <= d for p, d in off_axis)
    message: off the axis, the index {picks} must fit in {dims}
outputs:
  output: picks
reference:
  wrong:
    - {when: "size_along(dims, axis) == 0", reason: No index is in range on an empty axis.}
  lenient:
    - rule: its rank must be 0
      when: numel(dim) == 1 and dim.rank > 0
      reason: Any tensor of one element passes for a number.
examples:
  - {inputs: {x: [4, 5], index: [2, 9]}, attrs: {dim: 1}, outputs: {output: [2, 9]}}
---
op: GatherDGradV2
doc: The gradient of GatherD, which adds each element of `dout` where it was picked from.
signature: [x, dim, index, dout]
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
dtypes:
  T: [all]
inputs:
  x: {shape: (*dims), dtype: T}
  index: {shape: (*picks), dtype: index_type}
  dout: {shape: (*picks), dtype: T}
require:
  - len(picks) == len(dims)
outputs:
  dx: dims
reference:
  wrong:
    - {when: "size_along(dims, dim) == 0", reason: No index is in range on an empty axis.}
  lenient:
    - {rule: dim must be at, reason: The CPU kernel does not check the axis.}
    - {rule: dout, reason: Nor does it compare the gradient's shape with the index's.}
---
op: IndexSelect
doc: Picks slices along an axis.
signature: [input, dim, index]
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
inputs:
  input: {shape: (*dims), dtype: all}
  index: {dtype: index_type}
require:
  - index.rank <= 1
outputs:
  output: put(dims, dim, numel(index)) if len(dims) > 0 else ()
reference: none
---
op: Take
doc: Picks elements of the flattened tensor.
inputs:
  input: {dtype: all}
  index: {dtype: index_type}
outputs:
  output: index.shape
reference: none
