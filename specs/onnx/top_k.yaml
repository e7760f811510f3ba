op: TopK
doc: Picks the K greatest or least elements along an axis, with their positions.
attrs:
  axis: {type: int, default: -1, min: -len(dims), max: len(dims) - 1}
  k: {type: int, min: 1, max: "dims[axis]"}
  largest: {type: bool, default: true, since: 11}
  sorted: {type: bool, default: true, since: 11}
dtypes:
  T: [ieee, integer since 11, bfloat16 since 24]
inputs:
  X: {shape: (*dims), dtype: T}
let:
  out: put(dims, axis, k)
outputs:
  Values: out
  Indices: {shape: out, dtype: int64}
ensure:
  - Values.shape[axis] <= dims[axis]
examples:
  - {inputs: {X: [2, 9]}, attrs: {k: 3}, outputs: {Values: [2, 3], Indices: [2, 3]}}
---
since: 10
attrs:
  k: null
inputs:
  K: {shape: (1), dtype: int64, values: {min: 0, max: "dims[axis]"}}
let:
  out: put(dims, axis, same(unknown(max=dims[axis]), K.value[0]))
examples:
  - inputs: {X: [2, 9], K: {value: [3]}}
    outputs: {Values: [2, 3], Indices: {shape: [2, 3], dtype: int64}}
  - {inputs: {X: [2, 9], K: {value: [3]}}, attrs: {axis: 0}, error: K}
