op: Scale
since: 1
attrs:
  factor: {type: int, min: 1}
dtypes:
  T: [float32, int, bfloat16 since 13]
inputs:
  x: {shape: "(N, L)", dtype: T}
outputs:
  y: (N, L * factor)
export:
  attrs: {length: L * factor}
---
since: 11
attrs:
  factor: null
inputs:
  times: {shape: (), dtype: int64, values: {min: 1}}
let:
  factor: times.value[0]
export:
  drop: [times]
---
op: ScaleEven
extends: Scale
require:
  - L % 2 == 0
