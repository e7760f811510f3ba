op: [GlobalAveragePool, GlobalMaxPool]
doc: Pools each channel down to one element.
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C, *spatial)", dtype: T}
outputs:
  Y: (N, C, *fill(1, len(spatial)))
examples:
  - {inputs: {X: [8, 2048, 7, 7]}, outputs: {Y: [8, 2048, 1, 1]}}
---
op: GlobalLpPool
extends: GlobalMaxPool
since: 2
doc: The p-norm of each channel.
attrs:
  p: {type: int, min: 1, default: 2}
reference:
  lenient:
    - {rule: p must be at least 1, reason: It is not checked.}
examples:
  - {inputs: {X: [1, 3, 5]}, attrs: {p: 1}, outputs: {Y: [1, 3, 1]}}
