op: AdaptiveMaxPool2D
doc: The greatest element of each of output_size windows, and its place. A size of -1 keeps the dim.
attrs:
  output_size: {type: ints, len: 2, min: -1}
inputs:
  input: {shape: "(*batch, H, W)", dtype: all}
let:
  pooled: (*batch, *(d if n == -1 else n for d, n in zip((H, W), output_size)))
require:
  - 1 <= len(batch) <= 2
outputs:
  output: pooled
  indices: {shape: pooled, dtype: int64}
reference:
  wrong:
    - {when: "0 in output_size", reason: The CPU kernel refuses a size of 0.}
examples:
  - {inputs: {input: [3, 9, 8]}, attrs: {output_size: [-1, 2]}, outputs: {output: [3, 9, 2], indices: [3, 9, 2]}}
---
op: AdaptiveMaxPool2DGrad
doc: Hands each window's gradient to its greatest element.
inputs:
  y_grad: {shape: "(*batch, H_out, W_out)", dtype: all}
  x: {shape: "(*batch, H, W)", dtype: all}
  argmax: {shape: "(*batch, H_out, W_out)", dtype: all}
require:
  - 1 <= len(batch) <= 2
outputs:
  output: {shape: "(*batch, H, W)"}
reference:
  lenient:
    - {rule: "(*batch, H", reason: It does not compare the shapes.}
sample:
  y_grad.dtype: [float32]
  x.dtype: [float32]
  argmax.dtype: [int32, int64]
