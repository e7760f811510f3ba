op: NLLLoss
doc: The negated log-probability of each sample's label, weighted by its class.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
  ignore_index: {type: int, default: -100}
inputs:
  logits: {shape: "(*batch, C)", dtype: all}
  labels: {shape: "(*samples)", dtype: all}
  weight: {shape: "(C)", dtype: all}
require:
  - len(batch) <= 1
  - check: samples == batch or len(batch) == 0 and samples == (1,)
    message: logits {logits.shape} need one label for each sample, but labels are {samples}
outputs:
  loss: (same(samples, batch) if len(batch) == 1 else samples) if reduction == "none" else ()
  total_weight: ()
reference:
  wrong:
    - {when: "C == 0", reason: "With no classes, no label is in range."}
    - {when: "len(batch) == 0", reason: The CPU kernel needs a batch dim.}
sample:
  logits.dtype: [float32]
  weight.dtype: [float32]
  labels.dtype: [int32, int64]
examples:
  - {inputs: {logits: [4, 3], labels: [4], weight: [3]}, attrs: {reduction: none}, outputs: {loss: [4], total_weight: []}}
---
op: NLLLossGrad
extends: NLLLoss
doc: The gradient of NLLLoss's logits.
inputs:
  logits: {}
  loss_grad: {dtype: all}
  labels: {}
  weight: {}
  total_weight: {dtype: all}
require:
  - ...
  - check: loss_grad.shape == samples if reduction == "none" else numel(loss_grad) == 1
    message: loss_grad {loss_grad.shape} does not have the shape of the loss
  - numel(total_weight) == 1
outputs:
  loss: null
  total_weight: null
  logits_grad: (*batch, C)
reference:
  lenient:
    - {rule: "weight: ", reason: It does not compare the shapes.}
    - {rule: "need one label", reason: It does not compare the shapes.}
    - {rule: "numel(total_weight) == 1", reason: It does not compare the shapes.}
    - {rule: "shape of the loss", reason: It does not compare the shapes.}
    - {rule: "len(batch) <= 1", reason: It does not compare the shapes.}
sample:
  loss_grad.dtype: [float32]
  total_weight.dtype: [float32]
