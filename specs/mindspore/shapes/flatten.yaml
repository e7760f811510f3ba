op: Flatten
doc: Makes a matrix, with one row for each item of the batch.
inputs:
  input_x: {shape: "(N, *item)", dtype: all}
outputs:
  output: (N, prod(item))
ensure:
  - numel(output) == numel(input_x)
examples:
  - {inputs: {input_x: [null, 3, 4]}, outputs: {output: [null, 12]}}
---
op: FlattenExt
doc: Merges the dims from `start_dim` to `end_dim` into one. A scalar becomes a vector.
attrs:
  start_dim: {type: int, default: 0, min: first_axis(dims), max: last_axis(dims)}
  end_dim: {type: int, default: -1, min: first_axis(dims), max: last_axis(dims)}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  first: axis_index(start_dim, max(len(dims), 1))
  last: axis_index(end_dim, max(len(dims), 1))
require:
  - check: first <= last
    message: start_dim {start_dim} comes after end_dim {end_dim}
outputs:
  output: >-
    (numel(dims),) if len(dims) <= 1 or start_dim == 0 and end_dim == -1
    else (*dims[:first], prod(dims[first:last + 1]), *dims[last + 1:])
ensure:
  - numel(output) == numel(input)
examples:
  - {inputs: {input: [2, 3, 4, 5]}, attrs: {start_dim: 1, end_dim: 2}, outputs: {output: [2, 12, 5]}}
