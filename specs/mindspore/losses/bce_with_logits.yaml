op: BCEWithLogitsLoss
doc: The binary cross entropy of the input's sigmoid. posWeight weighs the positive class.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
inputs:
  input: {shape: "(*dims)", dtype: [float16, bfloat16, float32]}
  target: {shape: "(*dims)", dtype: [float16, bfloat16, float32]}
  weight: {dtype: [float16, bfloat16, float32], optional: true}
  posWeight: {dtype: [float16, bfloat16, float32], optional: true}
require:
  - check: not given(weight) or stretches_to(weight.shape, dims)
    message: weight does not broadcast to {dims}
  - check: not given(posWeight) or stretches_to(posWeight.shape, dims)
    message: posWeight does not broadcast to {dims}
outputs:
  out: {shape: dims if reduction == "none" else (), dtype: target.dtype}
examples:
  - {inputs: {input: [4, 3], target: [4, 3], weight: [3]}, attrs: {reduction: none}, outputs: {out: [4, 3]}}
---
op: BinaryCrossEntropyWithLogitsBackward
extends: BCEWithLogitsLoss
doc: The gradient of BCEWithLogitsLoss's input.
inputs:
  grad_output: {dtype: all}
  input: {dtype: all}
  target: {dtype: all}
  weight: {dtype: all}
  posWeight: {dtype: all}
outputs:
  out: {shape: dims}
reference: none
