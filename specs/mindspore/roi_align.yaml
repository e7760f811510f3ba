op: ROIAlign
doc: Samples each region on a fixed grid, by bilinear interpolation.
attrs:
  pooled_height: {type: int, min: 1}
  pooled_width: {type: int, min: 1}
  spatial_scale: {type: float, doc: From the coordinates of the regions to those of the features.}
  sample_num: {type: int, default: 2, doc: The points that each cell averages along a side.}
  roi_end_mode: {type: int, default: 1, choices: [0, 1], doc: Added to a region's far corner.}
inputs:
  features: {shape: "(_, C, _, _)", dtype: [float16, float32]}
  rois:
    shape: (R, 5)
    dtype: [float16, float32]
    doc: Each row is an image's index and two corners.
outputs:
  out: (R, C, pooled_height, pooled_width)
reference:
  mindspore: "*"
  kernel: kernels:regions
  wrong:
    - {when: numel(features) == 0, reason: The CPU kernel refuses empty features.}
  lenient:
    - {rule: its rank must be 4, reason: The kernel reads past the end of a shorter shape.}
examples:
  - inputs: {features: [2, 256, 50, 50], rois: [100, 5]}
    attrs: {pooled_height: 7, pooled_width: 5, spatial_scale: 0.25}
    outputs: {out: [100, 256, 7, 5]}
