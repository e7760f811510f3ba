op: [ArgMax, ArgMin]
doc: Finds the position of the extreme element along an axis.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  keepdims: {type: bool, default: true}
dtypes:
  T: [numeric, bfloat16 since 13]
inputs:
  data: {shape: (*dims), dtype: T}
require:
  - check: dims[axis] > 0
    message: an empty axis has no extreme
outputs:
  reduced:
    shape: put(dims, axis, 1) if keepdims else remove(dims, axis)
    dtype: int64
ensure:
  - numel(reduced) * dims[axis] == numel(data)
reference:
  lenient:
    - {rule: axis must be, when: opset < 11 and data.rank == 0, reason: A scalar passes for a vector.}
examples:
  - {inputs: {data: [2, 3]}, outputs: {reduced: {shape: [1, 3], dtype: int64}}}
  - {inputs: {data: [2, 3]}, attrs: {axis: -1, keepdims: false}, outputs: {reduced: [2]}}
---
# ONNX allows a negative axis from here on. Exporters wrote one earlier, and runtimes take it.
since: 11
---
since: 12
attrs:
  select_last_index: {type: bool, default: false}
