op: PSROIPooling
doc: Pools each region of interest into a grid of position-sensitive bins.
attrs:
  output_dim: {type: int, min: 1, doc: The channels of the result.}
  group_size: {type: int, min: 1, doc: The side of the grid.}
  spatial_scale: {type: float, default: 1.0, doc: Takes a region's coordinates to the scale of data.}
  mode: {type: str, choices: [average, bilinear], default: average}
  spatial_bins_x: {type: int, min: 1, default: 1}
  spatial_bins_y: {type: int, min: 1, default: 1}
  layout: {type: layout, default: NCHW}
inputs:
  data:
    shape: (_, _, _, _)
    layout: layout
    doc: The feature maps. Their channels are not checked against output_dim.
  rois:
    shape: (R, _)
    doc: One region in each row.
outputs:
  y:
    shape: (R, output_dim, group_size, group_size)
    layout: layout
export:
  attrs:
    spatial_scale: spatial_scale
    output_dim: output_dim
    group_size: group_size
    mode: mode
    spatial_bins_x: spatial_bins_x
    spatial_bins_y: spatial_bins_y
reference: kernels:psroi_pooling
examples:
  - inputs: {data: [1, 3, 227, 227], rois: [100, 5]}
    attrs: {output_dim: 4, group_size: 15}
    outputs: {y: [100, 4, 15, 15]}
    exported:
      spatial_scale: 1.0
      output_dim: 4
      group_size: 15
      mode: average
      spatial_bins_x: 1
      spatial_bins_y: 1
  - inputs: {data: [1, 227, 227, 3], rois: [100, 5]}
    attrs: {output_dim: 4, group_size: 15, layout: NHWC}
    outputs: {y: [100, 15, 15, 4]}
  - inputs: {data: {shape: null}, rois: [100, 5]}
    attrs: {output_dim: 4, group_size: 15}
    outputs: {y: [100, 4, 15, 15]}
