op: UpsampleNearest1D
doc: Resizes the spatial dims to a size or by factors, taking the nearest element.
attrs:
  output_size: {type: ints, len: spatial_rank, min: 1, optional: true}
  scales: {type: floats, len: spatial_rank, optional: true}
inputs:
  x: {shape: "(N, C, *spatial)", dtype: all}
let:
  spatial_rank: 1
  # MindSpore multiplies in single precision, where 100 * 0.29 is not below 29.
  resized: >-
    output_size if given(output_size)
    else (floor(f32(f32(d) * f32(s))) for d, s in zip(spatial, scales))
    if given(scales) else spatial
require:
  - len(spatial) == spatial_rank
  - check: C >= 1 and all(d >= 1 for d in spatial)
    message: only the batch of {x.shape} may be empty
  - check: given(output_size) != given(scales)
    message: exactly one of output_size and scales must be given
  - check: not given(scales) or all(s > 0 for s in scales)
    message: the scales must be positive
outputs:
  y: (N, C, *resized)
reference:
  wrong:
    - {when: "N == 0 or 0 in resized", reason: The CPU kernel fails on an empty tensor.}
sample:
  scales: [0.5, 0.7, 1.0, 1.5, 2.0]
examples:
  - {inputs: {x: [2, 3, 5]}, attrs: {scales: [1.5]}, outputs: {y: [2, 3, 7]}}
  - {inputs: {x: [1, 1, 100]}, attrs: {scales: [0.29]}, outputs: {y: [1, 1, 29]}}
  - {inputs: {x: [2, 3, 5]}, error: exactly one}
---
op: UpsampleNearest2D
extends: UpsampleNearest1D
let: {spatial_rank: 2}
---
op: UpsampleNearest3D
extends: UpsampleNearest1D
let: {spatial_rank: 3}
---
op: UpsampleTrilinear3D
extends: UpsampleNearest3D
doc: Resizes the spatial dims to a size or by factors, interpolating between elements.
attrs:
  align_corners: {type: bool, default: false}
---
op: [UpsampleBilinear2D, UpsampleBicubic2D]
extends: UpsampleTrilinear3D
let: {spatial_rank: 2}
reference: none
---
op: UpsampleLinear1D
extends: UpsampleBilinear2D
let: {spatial_rank: 1}
