op: Floor
since: 6
doc: Rounds each element down.
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: (floor(v) for v in X.value)}
examples:
  - {inputs: {X: {value: [1.5, -1.5]}}, outputs: {Y: {value: [1, -2]}}}
---
op: Ceil
extends: Floor
since: 6
doc: Rounds each element up.
outputs:
  Y: {value: (ceil(v) for v in X.value)}
examples:
  - {inputs: {X: {value: [1.5, -1.5]}}, outputs: {Y: {value: [2, -1]}}}
---
op: Round
extends: Floor
since: 11
doc: Rounds each element to the nearest whole number, and a half to the even one.
dtypes:
  T: [ieee, bfloat16 since 22]
outputs:
  Y: {value: (round(v) for v in X.value)}
examples:
  - {inputs: {X: {value: [1.5, 2.5]}}, outputs: {Y: {value: [2, 2]}}}
