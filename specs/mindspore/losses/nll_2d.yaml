op: NLLLoss2d
doc: The negated log-probability of each pixel's label, weighted by its class.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
  ignore_index: {type: int, default: -100}
inputs:
  input: {shape: "(N, C, H, W)", dtype: all}
  target: {shape: "(N, H, W)", dtype: all}
  weight: {shape: "(C)", dtype: all}
outputs:
  loss: (N, H, W) if reduction == "none" else ()
  total_weight: {shape: (), dtype: weight.dtype}
reference: none
examples:
  - {inputs: {input: [2, 3, 4, 5], target: [2, 4, 5], weight: [3]}, outputs: {loss: [], total_weight: []}}
---
op: NLLLoss2dGrad
doc: The gradient of NLLLoss2d's input.
signature: [loss_grad, input, target, weight, reduction, ignore_index, total_weight]
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}}
  ignore_index: int
inputs:
  loss_grad: {dtype: all}
  input: {shape: "(N, C, H, W)", dtype: all}
  target: {shape: "(N, H, W)", dtype: all}
  weight: {shape: "(C)", dtype: all}
  total_weight: {dtype: all}
require:
  - check: loss_grad.shape == (N, H, W) if reduction == "none" else numel(loss_grad) == 1
    message: loss_grad {loss_grad.shape} does not have the shape of the loss
  - numel(total_weight) == 1
outputs:
  out: (N, C, H, W)
reference: none
