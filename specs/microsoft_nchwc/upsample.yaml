op: Upsample
doc: Enlarges an image by whole factors, on channels in blocks.
attrs:
  scales: {type: ints, len: 4, min: 1}
  mode: {type: str, choices: [nearest, linear], default: nearest}
  coordinate_transformation_mode:
    {type: str, choices: [asymmetric, align_corners, half_pixel], default: asymmetric}
inputs:
  X: {shape: "(N, C, H, W)", dtype: float32}
require:
  - scales[0] == 1 and scales[1] == 1
  - mode == "linear" or coordinate_transformation_mode == "asymmetric"
outputs:
  Y: (N, C, H * scales[2], W * scales[3])
sample:
  X.shape: [[1, 16, 5, 6], [2, 32, 4, 3]]
examples:
  - {inputs: {X: [1, 16, 4, 4]}, attrs: {scales: [1, 1, 2, 3]}, outputs: {Y: [1, 16, 8, 12]}}
