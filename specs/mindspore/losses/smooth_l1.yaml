op: SmoothL1Loss
doc: The distance to the target, squared where it is below beta and absolute elsewhere.
attrs:
  beta: {type: float, min: 0, default: 1.0}
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: none}
inputs:
  prediction: {shape: "(*dims)", dtype: all}
  target: {shape: "(*dims)", dtype: all}
require:
  - check: prediction.dtype == target.dtype or prediction.dtype in mixable and target.dtype in mixable
    message: "the dtypes {prediction.dtype} and {target.dtype} have no common dtype"
outputs:
  output: {shape: dims if reduction == "none" else (), dtype: "promote(prediction.dtype, target.dtype)"}
reference:
  wrong:
    - {when: "beta == 0", reason: The CPU kernel needs a positive beta.}
examples:
  - {inputs: {prediction: [null, 3], target: [4, 3]}, outputs: {output: [4, 3]}}
---
op: SmoothL1LossGrad
extends: SmoothL1Loss
doc: The gradient of SmoothL1Loss's prediction.
inputs:
  dout: {dtype: all}
require:
  - check: dout.shape == dims if reduction == "none" else numel(dout) == 1
    message: dout {dout.shape} does not have the shape of the loss
outputs:
  output: {shape: dims, dtype: prediction.dtype}
reference:
  lenient:
    - {rule: "shape of the loss", reason: It does not compare the shapes.}
sample:
  prediction.dtype: [float32]
  target.dtype: [float32]
  dout.dtype: [float32]
