op: AdaptiveAvgPool2DGradExt
doc: Spreads each adaptive window's gradient evenly over its elements.
inputs:
  grad_output: {shape: "(*batch, _, _)", dtype: all}
  x: {shape: "(*batch, H, W)", dtype: all}
require:
  - 1 <= len(batch) <= 2
outputs:
  output: (*batch, H, W)
reference: none
examples:
  - {inputs: {grad_output: [3, 2, 2], x: [null, 9, 8]}, outputs: {output: [3, 9, 8]}}
---
op: AdaptiveAvgPool3DGradExt
extends: AdaptiveAvgPool2DGradExt
rename: {grad_output: input_grad, x: input, output: output_grad}
inputs:
  input_grad: {shape: "(*batch, _, _, _)"}
  input: {shape: "(*batch, D, H, W)"}
outputs:
  output_grad: {shape: "(*batch, D, H, W)", dtype: input.dtype}
