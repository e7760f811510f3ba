op: Shape
doc: Gives a tensor's dims as a vector.
dtypes:
  T: [any_type]
inputs:
  data: {shape: (*dims), dtype: T}
let:
  listed: dims
outputs:
  shape: {shape: (len(listed)), dtype: int64, value: listed}
examples:
  - {inputs: {data: [2, 3]}, outputs: {shape: {dtype: int64, value: [2, 3]}}}
---
since: 15
attrs:
  start: {type: int, default: 0}
  end: {type: int, optional: true}
let:
  listed: dims[start:end] if given(end) else dims[start:]
examples:
  - {inputs: {data: [2, 3, 4, 5]}, attrs: {start: -3, end: -1}, outputs: {shape: {value: [3, 4]}}}
