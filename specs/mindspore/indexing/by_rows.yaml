op: GatherNd
doc: Picks the slice that each row of the indices points to.
inputs:
  input_x: {shape: (*dims), dtype: all}
  indices: {dtype: index_type, doc: A scalar is one row of one index.}
let:
  rows: indices.shape[:-1]
  k: size_along(indices.shape, -1)
require:
  - check: k <= len(dims)
    message: a row of {k} indices cannot point into {dims}
outputs:
  y: (*rows, *dims[k:])
reference:
  wrong:
    - {when: "0 in dims[:k]", reason: No index is in range on an empty axis.}
examples:
  - {inputs: {input_x: [4, 5, 6], indices: [null, 2]}, outputs: {y: [null, 6]}}
---
op: GatherNdExt
extends: GatherNd
rename: {input_x: input}
reference: none
---
op: TensorScatterAdd
doc: A copy in which each update is added to the slice that its row of the indices points to.
dtypes:
  T: [numeric]
inputs:
  input_x: {shape: (*dims), dtype: T}
  indices: {shape: "(*rows, k)", dtype: index_type}
  updates: {dtype: T}
require:
  - len(rows) >= 1
  - check: k <= len(dims)
    message: a row of {k} indices cannot point into {dims}
  - check: updates.shape == (*rows, *dims[k:])
    message: the updates must have the shape {(*rows, *dims[k:])}
outputs:
  output: same(dims, (*(dims[i] for i in range(k)), *updates.shape[len(rows):]))
reference:
  wrong:
    - {when: 0 in dims, reason: The CPU kernel fails to copy an empty input.}
---
op: ScatterNd
doc: Adds each update to the slice of a tensor of zeros that its row of the indices points to.
attrs:
  shape: {type: ints, min: 1}
inputs:
  indices: {shape: "(*rows, k)", dtype: [int16, index_type]}
  updates: {dtype: all}
require:
  - len(rows) >= 1
  - check: k <= len(shape)
    message: a row of {k} indices cannot point into {shape}
  - check: updates.shape == (*rows, *shape[k:])
    message: the updates must have the shape {(*rows, *shape[k:])}
outputs:
  output:
    shape: same(shape, (*shape[:k], *updates.shape[len(rows):]))
    dtype: updates.dtype
