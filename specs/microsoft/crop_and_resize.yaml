op: CropAndResize
doc: Cuts each box out of its image, and interpolates it to one size.
attrs:
  mode: {type: str, choices: [bilinear, nearest], default: bilinear}
  extrapolation_value: {type: float, default: 0}
dtypes:
  T1: [ieee]
inputs:
  X: {shape: "(N, C, H, W)", dtype: T1}
  rois: {shape: "(R, 4)", dtype: T1}
  batch_indices: {shape: (R), dtype: int32, values: {min: 0, max: N - 1}}
  crop_size: {shape: (2), dtype: int32, values: {min: 1}}
outputs:
  Y: (R, C, *crop_size.value)
examples:
  - inputs: {X: [1, 3, 9, 9], rois: [5, 4], batch_indices: [5], crop_size: {value: [2, 4]}}
    outputs: {Y: [5, 3, 2, 4]}
