op: MaxRoiPool
doc: Max-pools each region, given as an image's index and two corners, to one size.
attrs:
  pooled_shape: {type: ints, len: 2, min: 1}
  spatial_scale: {type: float, default: 1.0}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C, H, W)", dtype: T}
  rois: {shape: "(R, 5)", dtype: T}
outputs:
  Y: (R, C, *pooled_shape)
reference:
  wrong:
    - {when: N == 0, reason: "The regions name image 0, and there is none."}
examples:
  - inputs: {X: [2, 3, 9, 9], rois: [4, 5]}
    attrs: {pooled_shape: [2, 6]}
    outputs: {Y: [4, 3, 2, 6]}
