op: ROIPooling
doc: >-
  Pools each region of interest to a fixed size. The channels are read at index 1 and written
  last, as in the hand-written infer function of MindSpore 1.x.
implements: none
attrs:
  pooled_h: {type: int, min: 1}
  pooled_w: {type: int, min: 1}
  scale: {type: float, doc: Takes a region's coordinates to the scale of features.}
inputs:
  features: (_, C, _, _)
  rois: (R, _)
outputs:
  y: (R, pooled_h, pooled_w, C)
reference: roi_kernel:roi_pooling
examples:
  - inputs:
      features: {shape: [2, 16, 32, 32], dtype: float16}
      rois: {shape: [10, 5], dtype: float32}
    attrs: {pooled_h: 7, pooled_w: 6, scale: 0.5}
    outputs:
      y: {shape: [10, 7, 6, 16], dtype: float16}
  - inputs: {features: {shape: null}, rois: [10, 5]}
    attrs: {pooled_h: 7, pooled_w: 6, scale: 0.5}
    outputs: {y: [10, 7, 6, null]}
