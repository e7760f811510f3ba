op: Scatter
since: 9
doc: Writes each update over the element that GatherElements would pick for its index.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
dtypes:
  T: [basic]
  Tind: [index_type]
inputs:
  data: {shape: (*dims), dtype: T}
  indices:
    shape: (*picks)
    dtype: Tind
    values:
      min: -dims[axis]
      max: dims[axis] - 1
  updates: {shape: (*picks), dtype: T}
require:
  - len(picks) == len(dims)
  - check: all(p <= d for p, d in zip(remove(picks, axis), remove(dims, axis)))
    message: off the axis, the indices {picks} must fit in the data {dims}
outputs:
  output:
    shape: dims
    value: put(data.value, indices.value, updates.value) if len(dims) == 1 else None
examples:
  - {inputs: {data: [3, 4], indices: [9, 2], updates: [9, 2]}, outputs: {output: [3, 4]}}
  - inputs: {data: {value: [5, 6, 7]}, indices: {value: [-1]}, updates: {value: [0]}}
    outputs: {output: {value: [5, 6, 0]}}
---
op: ScatterElements
extends: Scatter
since: 11
dtypes:
  T: [basic, bfloat16 since 13]
examples:
  - {inputs: {data: [3, 4], indices: [2, 9], updates: [2, 9]}, error: must fit}
---
since: 16
attrs:
  reduction: {type: str, default: none, choices: [none, add, mul]}
outputs:
  output:
    value: >-
      put(data.value, indices.value, updates.value)
      if len(dims) == 1 and reduction == "none" else None
---
since: 18
attrs:
  reduction: {choices: [none, add, mul, max, min]}
---
since: 29
attrs:
  reduction: {choices: [none, add, mul, max, min, mean]}
require:
  - ...
  - check: reduction != "mean" or T in numeric or T == bfloat16
    message: elements of {T} have no mean
