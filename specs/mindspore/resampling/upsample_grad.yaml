op: UpsampleNearest1DGrad
doc: The gradient of an upsampled tensor, whose shape was input_size.
attrs:
  input_size: {type: ints, len: spatial_rank + 2, min: 1}
  output_size: {type: ints, len: spatial_rank, min: 1, optional: true}
  scales: {type: floats, len: spatial_rank, optional: true}
inputs:
  dy: {shape: "(N, C, *spatial)", dtype: all}
let:
  spatial_rank: 1
  # MindSpore multiplies in single precision, where 100 * 0.29 is not below 29.
  resized: >-
    output_size if given(output_size)
    else (floor(f32(f32(d) * f32(s))) for d, s in zip(input_size[2:], scales))
    if given(scales) else spatial
require:
  - len(spatial) == spatial_rank
  - check: given(output_size) != given(scales)
    message: exactly one of output_size and scales must be given
  - check: not given(scales) or all(s > 0 for s in scales)
    message: the scales must be positive
  - check: dy.shape == (*input_size[:2], *resized)
    message: dy is {dy.shape}, but {input_size} was resized to {resized}
outputs:
  dx: input_size
reference:
  wrong:
    - {when: "0 in spatial", reason: The CPU kernel divides by the sizes of dy.}
sample:
  scales: [0.5, 0.7, 1.0, 1.5, 2.0]
examples:
  - {inputs: {dy: [2, 3, 7]}, attrs: {input_size: [2, 3, 5], scales: [1.5]}, outputs: {dx: [2, 3, 5]}}
---
op: UpsampleNearest2DGrad
extends: UpsampleNearest1DGrad
let: {spatial_rank: 2}
---
op: UpsampleNearest3DGrad
extends: UpsampleNearest1DGrad
let: {spatial_rank: 3}
---
op: UpsampleTrilinear3DGrad
extends: UpsampleNearest3DGrad
attrs:
  align_corners: {type: bool, default: false}
---
op: [UpsampleBilinear2DGrad, UpsampleBicubic2DGrad]
extends: UpsampleTrilinear3DGrad
let: {spatial_rank: 2}
reference: none
---
op: UpsampleLinear1DGrad
extends: UpsampleBilinear2DGrad
let: {spatial_rank: 1}
