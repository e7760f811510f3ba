op: CumSum
doc: The running sums along an axis.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1}
  exclusive: {type: bool, default: false, doc: Each result leaves out its own element.}
  reverse: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: numeric}
outputs:
  output: dims
reference:
  wrong:
    - {when: 0 in dims, reason: The CPU kernel takes no empty input.}
examples:
  - {inputs: {input: [2, null]}, attrs: {axis: -1}, outputs: {output: [2, null]}}
---
op: CumProd
extends: CumSum
rename: {input: x}
doc: The running products along an axis.
inputs:
  x: {dtype: all}
reference: {wrong: []}
---
op: Cummax
extends: CumSum
doc: The greatest element so far along an axis, and where it is.
attrs: {exclusive: null, reverse: null}
inputs:
  input: {dtype: all}
outputs:
  output: null
  values: dims
  indices: {shape: dims, dtype: int64}
reference: {wrong: []}
---
op: Cummin
extends: Cummax
doc: The least element so far along an axis, and where it is.
outputs:
  indices: {dtype: int32}
---
op: CumminExt
extends: Cummin
rename: {axis: dim}
outputs:
  indices: {dtype: int64}
reference: none
---
op: CumsumExt
doc: The running sums along an axis, in a dtype of the caller's choice.
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
  dtype: {type: dtype, choices: [all], optional: true}
inputs:
  input: {shape: (*dims), dtype: all}
outputs:
  output: {shape: dims, dtype: dtype if given(dtype) else int64 if input.dtype == bool else input.dtype}
reference: none
