op: MSELossExt
doc: The squared difference from the target, with broadcasting.
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
inputs:
  input: {dtype: all}
  target: {dtype: all}
let:
  dims: broadcast(input.shape, target.shape)
outputs:
  loss: dims if reduction == "none" else ()
reference: none
examples:
  - {inputs: {input: [4, 1], target: [3]}, attrs: {reduction: none}, outputs: {loss: [4, 3]}}
---
op: L1LossExt
extends: MSELossExt
rename: {loss: outputs}
doc: The absolute difference from the target, with broadcasting.
require:
  - check: input.dtype == target.dtype or input.dtype in mixable and target.dtype in mixable
    message: "{input.dtype} and {target.dtype} have no common dtype"
outputs:
  outputs: {dtype: "promote(input.dtype, target.dtype)"}
---
op: KLDiv
extends: MSELossExt
rename: {loss: output}
doc: The Kullback-Leibler divergence of log-probabilities from a target distribution.
attrs:
  log_target: {type: bool, default: false}
inputs:
  input: {dtype: [float16, bfloat16, float32]}
  target: {dtype: [float16, bfloat16, float32]}
outputs:
  output: {dtype: "promote(input.dtype, target.dtype)"}
