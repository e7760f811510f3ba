op: GLU
doc: Halves an axis, and multiplies the first half by the sigmoid of the second.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
inputs:
  x: {shape: "(*dims)", dtype: all}
require:
  - check: dims[axis] % 2 == 0
    message: axis {axis} of {dims} cannot be halved
outputs:
  output: (d // 2 if i == axis_index(axis, len(dims)) else d for i, d in enumerate(dims))
examples:
  - {inputs: {x: [null, 10]}, outputs: {output: [null, 5]}}
  - {inputs: {x: [3, 10]}, attrs: {axis: 0}, error: cannot be halved}
---
op: Swiglu
extends: GLU
rename: {x: input, axis: dim}
doc: Halves an axis, and multiplies the SiLU of the first half by the second.
reference: none
