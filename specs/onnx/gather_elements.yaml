op: GatherElements
since: 11
doc: Picks one element for each index, which replaces that element's own position along an axis.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
dtypes:
  T: [basic, bfloat16 since 13]
  Tind: [index_type]
inputs:
  data: {shape: (*dims), dtype: T}
  indices:
    shape: (*picks)
    dtype: Tind
    values:
      min: -dims[axis]
      max: dims[axis] - 1
require:
  - len(picks) == len(dims)
  - check: all(p <= d for p, d in zip(remove(picks, axis), remove(dims, axis)))
    message: off the axis, the indices {picks} must fit in the data {dims}
outputs:
  output:
    shape: picks
    value: (at(data, put(i, axis, at(indices, i))) for i in indices(picks))
examples:
  - {inputs: {data: [3, 4], indices: [2, 9]}, attrs: {axis: 1}, outputs: {output: [2, 9]}}
  - {inputs: {data: [3, 4], indices: [2, 9]}, error: must fit}
