op: Scale
attrs:
  factor: {type: int, min: 1}
dtypes: {T: [float32, float16 since 3]}
inputs:
  x: {shape: (L), dtype: T}
outputs:
  y: (L * factor)
---
since: 2
attrs: {factor: null}
inputs:
  times: {shape: (1), dtype: int64, values: {min: 1}}
let:
  factor: times.value[0]
