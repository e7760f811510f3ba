op: SwiGLU
since: 28
doc: Multiplies B by the Swish of the gate A. The two have one shape.
attrs:
  alpha: {type: float, default: 1}
dtypes:
  T: [ieee, bfloat16]
inputs:
  A: {shape: (*dims), dtype: T}
  B: {shape: (*dims), dtype: T}
outputs:
  Y: dims
examples:
  - {inputs: {A: [2, null], B: [null, 3]}, outputs: {Y: [2, 3]}}
---
op: GeGLU
extends: SwiGLU
since: 29
doc: Multiplies B by the Gelu of the gate A. The two have one shape.
attrs:
  alpha: null
  approximate: {type: str, default: none, choices: [none, tanh]}
examples:
  - {inputs: {A: [2, 3], B: [2, 3]}, attrs: {approximate: tanh}, outputs: {Y: [2, 3]}}
