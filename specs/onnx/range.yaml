op: Range
since: 11
doc: Counts from a start toward a limit, which it leaves out, in steps of delta.
dtypes:
  T: [float32, float64, int16, int32, int64, float16 since 27, bfloat16 since 27]
inputs:
  start: {dtype: T}
  limit: {dtype: T}
  delta: {dtype: T}
require:
  - is_scalar(start)
  - is_scalar(limit)
  - is_scalar(delta)
  - check: delta.value[0] != 0
    message: delta cannot be 0
let:
  count: max(ceil_div(limit.value[0] - start.value[0], delta.value[0]), 0)
  counted: (start.value[0] + i * delta.value[0] for i in range(count))
outputs:
  output:
    shape: (count)
    # Some kernels add up the steps and some multiply, which is the same only if nothing is rounded.
    value: counted if T in integer or fit_float32(counted) else None
    value_range: spaced(start.value[0], delta.value[0], count)
examples:
  - inputs: {start: {value: 10}, limit: {value: 4}, delta: {value: -2}}
    outputs: {output: {value: [10, 8, 6]}}
  - inputs: {start: {value: 0.5}, limit: {value: 2.125}, delta: {value: 0.25}}
    outputs: {output: [7]}
---
since: 27
attrs:
  stash_type: {type: dtype, default: float32}
