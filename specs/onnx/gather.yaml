op: Gather
doc: Picks slices along an axis. The dims of the indices take that axis's place.
attrs:
  axis: {type: int, default: 0}
dtypes:
  T: [basic, bfloat16 since 13]
  Tind: [index_type]
inputs:
  data: {shape: (*dims), dtype: T}
  indices:
    shape: (*picks)
    dtype: Tind
    values:
      min: -dims[a]
      max: dims[a] - 1
let:
  a: axis_index(axis, len(dims))
outputs:
  output:
    shape: (*dims[:a], *picks, *dims[a + 1:])
    value: >-
      (data.value[k] for k in indices.value) if len(dims) == 1 else
      (at(data, (*i[:a], at(indices, i[a:a + len(picks)]), *i[a + len(picks):]))
       for i in indices(output.shape))
ensure:
  - numel(output) * dims[a] == numel(data) * numel(indices)
examples:
  - {inputs: {data: [5, 6, 7], indices: [2, 3]}, attrs: {axis: -2}, outputs: {output: [5, 2, 3, 7]}}
  - inputs: {data: {value: [5, 6, 7]}, indices: {value: [-1, 0]}}
    outputs: {output: {value: [7, 5]}}
