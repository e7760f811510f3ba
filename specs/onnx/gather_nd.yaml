op: GatherND
since: 11
doc: Picks the slice of the data that each row of the indices points to.
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  data: {shape: (*dims), dtype: T}
  indices:
    shape: (*rows, k)
    dtype: int64
    values: {min: "-widest(dims[b:b + k])", max: "widest(dims[b:b + k]) - 1"}
let:
  b: 0
require:
  - check: 1 <= k <= len(dims) - b
    message: a row of {k} indices cannot point into {dims[b:]}
  - check: rows_index(indices, dims[b:b + k])
    message: an index is outside {dims[b:b + k]}
outputs:
  output:
    shape: (*same(rows[:b], dims[:b]), *rows[b:], *dims[b + k:])
    value: >-
      (at(data, (*i[:b], *(at(indices, (*i[:len(rows)], j)) for j in range(k)), *i[len(rows):]))
       for i in indices(output.shape))
reference:
  lenient:
    - {rule: must be the same, when: numel(indices) == 0, reason: Nothing is looked up.}
    - rule: batch_dims must be at most
      when: b == indices.rank
      reason: The last dim of indices can pass for a batch dim.
examples:
  - {inputs: {data: [5, 6, 7], indices: [4, 2]}, outputs: {output: [4, 7]}}
  - {inputs: {data: [5, 6], indices: [4, 3]}, error: cannot point into}
---
since: 12
attrs:
  batch_dims: {type: int, default: 0, min: 0, max: len(rows)}
let:
  b: batch_dims
examples:
  - {inputs: {data: [5, 6, 7], indices: [5, 1]}, attrs: {batch_dims: 1}, outputs: {output: [5, 7]}}
---
since: 29
dtypes:
  Tind: [index_type]
inputs:
  indices: {dtype: Tind}
