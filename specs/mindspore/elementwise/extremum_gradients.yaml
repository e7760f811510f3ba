op: MaximumGrad
doc: Sends the gradient of Maximum to the operand that won, summed over what was broadcast.
attrs:
  grad_x: {type: bool, default: true}
  grad_y: {type: bool, default: true}
inputs:
  x: {dtype: all}
  y: {dtype: all}
  grads: {dtype: all}
require:
  - check: grads.shape == broadcast(x.shape, y.shape)
    message: grads has the shape {grads.shape}, which is not the broadcast of {x.shape} and {y.shape}
outputs:
  dx: {shape: x.shape, dtype: x.dtype}
  dy: {shape: y.shape, dtype: y.dtype}
reference:
  lenient:
    - {rule: broadcast, reason: It does not compare the shapes.}
examples:
  - {inputs: {x: [2, 1], y: [3], grads: [2, 3]}, outputs: {dx: [2, 1], dy: [3]}}
---
op: MinimumGrad
extends: MaximumGrad
rename: {x: x1, y: x2, dx: y1, dy: y2}
doc: Sends the gradient of Minimum to the operand that won, summed over what was broadcast.
dtypes:
  T: [real, unsigned]
inputs:
  x1: {dtype: T}
  x2: {dtype: T}
---
op: MaximumGradGrad
doc: The gradient of MaximumGrad with respect to each of its three tensors.
attrs:
  grad_x: {type: bool, default: true}
  grad_y: {type: bool, default: true}
inputs:
  x: {shape: (*x_dims), dtype: all}
  y: {shape: (*y_dims), dtype: all}
  dx: {shape: (*x_dims), dtype: all}
  dy: {shape: (*y_dims), dtype: all}
outputs:
  sopd_x: {shape: x_dims, dtype: x.dtype}
  sopd_y: {shape: y_dims, dtype: y.dtype}
  sopd_grad: {shape: "broadcast(x_dims, y_dims)", dtype: x.dtype}
examples:
  - inputs: {x: [2, 1], y: [3], dx: [2, 1], dy: [3]}
    outputs: {sopd_x: [2, 1], sopd_y: [3], sopd_grad: [2, 3]}
