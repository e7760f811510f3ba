op: BinaryCrossEntropy
doc: The cross entropy between probabilities and their targets, each a choice between two classes.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  input: {shape: "(*dims)", dtype: T}
  target: {shape: "(*dims)", dtype: T}
  weight: {dtype: T, optional: true}
require:
  - check: not given(weight) or stretches_to(weight.shape, dims)
    message: weight does not broadcast to {dims}
outputs:
  out: dims if reduction == "none" else ()
examples:
  - {inputs: {input: [4, 3], target: [4, 3]}, outputs: {out: []}}
---
op: BinaryCrossEntropyGrad
doc: The gradient of BinaryCrossEntropy's input.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
inputs:
  input: {shape: "(*dims)", dtype: all}
  target: {shape: "(*dims)", dtype: all}
  grad_output: {dtype: all}
  weight: {dtype: all, optional: true}
require:
  - check: stretches_to(grad_output.shape, dims) or numel(grad_output) == 1
    message: grad_output does not broadcast to {dims}
  - check: not given(weight) or stretches_to(weight.shape, dims)
    message: weight does not broadcast to {dims}
outputs:
  out: {shape: dims, dtype: target.dtype}
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
    - {rule: "does not broadcast", reason: It does not compare the shapes.}
sample:
  input.dtype: [float32]
  target.dtype: [float32]
  grad_output.dtype: [float32]
  weight.dtype: [float32]
