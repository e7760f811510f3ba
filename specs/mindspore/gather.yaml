op: Gather
doc: Picks slices along an axis. The dims of the indices take that axis's place.
attrs:
  batch_dims:
    type: int
    default: 0
    min: -min(len(dims), len(picks))
    max: len(picks)
    doc: How many leading dims the two tensors share.
inputs:
  input_params: (*dims)
  input_indices: {shape: (*picks), dtype: [int16, index_type]}
  axis: {type: int, dtype: index_type}
let:
  a: axis_index(axis.value[0], len(dims))
  b: batch_dims + len(picks) if batch_dims < 0 else batch_dims
  params: (*same(dims[:b], picks[:b]), *dims[b:])
  added: len(picks) - b
require:
  - check: numel(axis) == 1
    message: axis must be one number, but its shape is {axis.shape}
  - check: b <= a
    message: the axis {a} is one of the {b} batch dims
outputs:
  # Written dim by dim, so that the rank is known even where the axis is not.
  output: >-
    (params[i] if i < a else picks[i - a + b] if i < a + added else params[i - added + 1]
     for i in range(len(dims) - 1 + added))
ensure:
  - output.shape == (*dims[:a], *picks[b:], *dims[a + 1:])
reference:
  wrong:
    - {when: "dims[a] == 0", reason: No index is in range on an empty axis.}
examples:
  - inputs: {input_params: [5, 6, 7], input_indices: [2, 3], axis: {value: -2}}
    outputs: {output: [5, 2, 3, 7]}
  - inputs: {input_params: [5, 6, 7], input_indices: [5, 3], axis: {value: 2}}
    attrs: {batch_dims: 1}
    outputs: {output: [5, 6, 3]}
