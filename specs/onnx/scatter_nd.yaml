op: ScatterND
since: 11
doc: Writes an update over the slice of the data that each row of the indices points to.
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  data: {shape: (*dims), dtype: T}
  indices:
    shape: (*rows, k)
    dtype: int64
    values: {min: "-widest(dims[:k])", max: "widest(dims[:k]) - 1"}
  updates: {shape: (*written), dtype: T}
require:
  - check: len(dims) >= max(k, 1)
    message: a row of {k} indices cannot point into {dims}
  - check: written == (*rows, *dims[k:])
    message: the updates must have the shape {(*rows, *dims[k:])}, not {written}
  - check: rows_index(indices, dims[:k])
    message: an index is outside {dims[:k]}
outputs:
  output:
    shape: dims
    value: put(data.value, indices.value, updates.value) if len(dims) == k == 1 else None
examples:
  - {inputs: {data: [5, 6, 7], indices: [4, 2], updates: [4, 7]}, outputs: {output: [5, 6, 7]}}
  - {inputs: {data: [5, 6, 7], indices: [4, 2], updates: [4, 6]}, error: must have the shape}
---
since: 16
attrs:
  reduction: {type: str, default: none, choices: [none, add, mul]}
outputs:
  output:
    value: >-
      put(data.value, indices.value, updates.value)
      if len(dims) == k == 1 and reduction == "none" else None
---
since: 18
attrs:
  reduction: {choices: [none, add, mul, max, min]}
---
since: 29
attrs:
  reduction: {choices: [none, add, mul, max, min, mean]}
dtypes:
  Tind: [index_type]
inputs:
  indices: {dtype: Tind}
require:
  - ...
  - check: reduction != "mean" or T in numeric or T == bfloat16
    message: elements of {T} have no mean
reference:
  lenient:
    - rule: the updates must have the shape
      when: indices.dtype == int32 or reduction == "mean"
      reason: Only the evaluator takes these calls, and it broadcasts the updates.
