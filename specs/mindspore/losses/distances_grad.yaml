op: MSELossGradExt
doc: The gradient of a loss's input, before it is summed over the dims that were broadcast.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
inputs:
  dout: {dtype: all}
  x: {dtype: all}
  target: {dtype: all}
let:
  dims: broadcast(x.shape, target.shape)
require:
  - check: stretches_to(dout.shape, dims)
    message: the gradient {dout.shape} does not broadcast to {dims}
outputs:
  dx: dims
reference: none
examples:
  - {inputs: {dout: [], x: [4, 1], target: [3]}, outputs: {dx: [4, 3]}}
---
op: L1LossBackwardExt
extends: MSELossGradExt
rename: {dout: grad_output, x: input, dx: out}
require:
  - ...
  - check: >-
      grad_output.dtype == input.dtype == target.dtype
      or grad_output.dtype in mixable and input.dtype in mixable and target.dtype in mixable
    message: the three tensors have no common dtype
outputs:
  out: {dtype: "promote(grad_output.dtype, input.dtype, target.dtype)"}
---
op: KLDivGrad
extends: MSELossGradExt
rename: {dout: grad_output, x: input, dx: output}
doc: The gradient of KLDiv's input.
attrs:
  log_target: {type: bool, default: false}
inputs:
  grad_output: {dtype: [float16, bfloat16, float32]}
  input: {dtype: [float16, bfloat16, float32]}
  target: {dtype: [float16, bfloat16, float32]}
outputs:
  output: {shape: input.shape, dtype: input.dtype}
