op: CumSum
since: 11
doc: The running sum along an axis.
attrs:
  exclusive: {type: bool, default: false, doc: Leaves each element out of its own result.}
  reverse: {type: bool, default: false, doc: Runs from the end.}
dtypes:
  T: [float32, float64, wide_integer, float16 since 14, bfloat16 since 14]
  T2: [index_type]
inputs:
  x: {shape: (*dims), dtype: T}
  axis: {dtype: T2, values: {min: -len(dims), max: len(dims) - 1}}
require:
  - len(dims) >= 1
  - is_scalar(axis)
outputs:
  y:
    shape: dims
    value: >-
      (sum(x.value[i + int(exclusive):] if reverse else x.value[:i + 1 - int(exclusive)])
       for i in range(dims[0])) if len(dims) == 1 and T in integer else None
examples:
  - inputs: {x: {dtype: int64, value: [1, 2, 3]}, axis: {value: 0}}
    outputs: {y: {value: [1, 3, 6]}}
  - inputs: {x: {dtype: int64, value: [1, 2, 3]}, axis: {value: 0}}
    attrs: {exclusive: true, reverse: true}
    outputs: {y: {value: [5, 3, 0]}}
---
op: CumProd
extends: CumSum
since: 26
doc: The running product along an axis.
outputs:
  y:
    value: >-
      (prod(x.value[i + int(exclusive):] if reverse else x.value[:i + 1 - int(exclusive)])
       for i in range(dims[0])) if len(dims) == 1 and T in integer else None
examples:
  - inputs: {x: {dtype: int64, value: [2, 3, 4]}, axis: {value: 0}}
    outputs: {y: {value: [2, 6, 24]}}
---
op: LogCumSumExp
since: 29
doc: The logarithm of the running sum of exponentials along an axis.
attrs:
  axis: {type: int, default: 0, min: -X.rank, max: X.rank - 1}
dtypes:
  T: [ieee, bfloat16]
inputs:
  X: {dtype: T}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [2, 3]}, attrs: {axis: -1}, outputs: {Y: [2, 3]}}
