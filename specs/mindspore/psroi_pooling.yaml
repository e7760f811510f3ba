op: PSROIPooling
doc: Averages each region over a grid, in which every cell has its own group of channels.
attrs:
  spatial_scale: {type: float, doc: From the coordinates of the regions to those of the features.}
  group_size: {type: int, min: 1, doc: The side of the grid.}
  output_dim: {type: int, min: 1}
dtypes:
  T: [float16, float32, float64]
inputs:
  features: {shape: "(N, output_dim * group_size**2, _, _)", dtype: T}
  rois: {shape: "(N, 5, R)", dtype: T, doc: Each column is an image's index and two corners.}
require:
  - spatial_scale > 0
outputs:
  out: (N * R, output_dim, group_size, group_size)
reference: {mindspore: "*", kernel: kernels:regions}
examples:
  - inputs: {features: [2, 147, 14, 14], rois: [2, 5, 8]}
    attrs: {spatial_scale: 0.0625, group_size: 7, output_dim: 3}
    outputs: {out: [16, 3, 7, 7]}
  - inputs: {features: [2, 100, 14, 14], rois: [2, 5, 8]}
    attrs: {spatial_scale: 0.0625, group_size: 7, output_dim: 3}
    error: "147"
