op: GluGrad
doc: The gradient of GLU.
attrs:
  axis: int
inputs:
  grads: {dtype: all}
  x: {dtype: all}
let:
  halved: mindspore.GLU(x.shape, axis=axis).shape
require:
  - check: grads.shape == halved
    message: the result is {halved}, but its gradient is {grads.shape}
outputs:
  output: {shape: x.shape, dtype: x.dtype}
reference:
  lenient:
    - {rule: "axis must be at", reason: It does not check the axis.}
examples:
  - {inputs: {grads: [2, 5], x: [2, 10]}, attrs: {axis: 1}, outputs: {output: [2, 10]}}
---
op: SwigluGrad
extends: GluGrad
rename: {grads: grad_output, x: input, axis: dim}
doc: The gradient of Swiglu.
attrs:
  dim: {type: int, default: -1}
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  grad_output: {dtype: T}
  input: {dtype: T}
reference: none
