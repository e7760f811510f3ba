op: RoiAlign
since: 10
doc: Pools each region to one size, interpolating between pixels.
attrs:
  mode: {type: str, choices: [avg, max], default: avg}
  output_height: {type: int, min: 0, default: 1}
  output_width: {type: int, min: 0, default: 1}
  sampling_ratio: {type: int, min: 0, default: 0}
  spatial_scale: {type: float, default: 1.0}
dtypes:
  T1: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C, H, W)", dtype: T1}
  rois: {shape: "(R, 4)", dtype: T1}
  batch_indices: {shape: "(R,)", dtype: int64, values: {min: 0, max: N - 1}}
outputs:
  Y: (R, C, output_height, output_width)
reference:
  wrong:
    - {when: H == 0 or W == 0, reason: Both kernels read outside an empty image.}
examples:
  - inputs: {X: [1, 8, 10, 10], rois: [3, 4], batch_indices: [3]}
    attrs: {output_height: 5, output_width: 4}
    outputs: {Y: [3, 8, 5, 4]}
---
since: 16
attrs:
  coordinate_transformation_mode:
    {type: str, choices: [half_pixel, output_half_pixel], default: half_pixel}
