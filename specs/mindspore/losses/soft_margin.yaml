op: SoftMarginLoss
doc: The logistic loss `log(1 + exp(-target * input))`, for targets of 1 and -1.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
inputs:
  input: {shape: "(*dims)", dtype: all}
  target: {shape: "(*dims)", dtype: all}
outputs:
  output: dims if reduction == "none" else ()
reference: none
examples:
  - {inputs: {input: [4, 3], target: [4, 3]}, outputs: {output: []}}
---
op: SoftMarginLossGrad
extends: SoftMarginLoss
rename: {input: predict, target: label}
doc: The gradient of SoftMarginLoss's input.
inputs:
  dout: {dtype: all}
require:
  - check: stretches_to(dout.shape, dims)
    message: the gradient {dout.shape} does not broadcast to {dims}
outputs:
  output: dims
