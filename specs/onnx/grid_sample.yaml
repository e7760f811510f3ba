op: GridSample
since: 16
doc: Interpolates each channel at the points of a grid.
attrs:
  align_corners: {type: bool, default: false}
  mode: {type: str, choices: [bilinear, nearest, bicubic], default: bilinear}
  padding_mode: {type: str, choices: [zeros, border, reflection], default: zeros}
dtypes:
  T1: [basic, bfloat16 since 22]
  T2: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C, _, _)", dtype: T1}
  grid: {shape: "(N, H, W, 2)", dtype: T2}
outputs:
  Y: (N, C, H, W)
reference:
  wrong:
    - {when: numel(X) == 0, reason: Neither kernel takes an empty image.}
examples:
  - {inputs: {X: [1, 3, 4, 4], grid: [1, 6, 5, 2]}, outputs: {Y: [1, 3, 6, 5]}}
---
since: 20
attrs:
  mode: {choices: [linear, nearest, cubic], default: linear}
inputs:
  X: {shape: "(N, C, *spatial)"}
  grid: {shape: "(N, *out, len(spatial))"}
require:
  - len(spatial) >= 1
  - len(out) == len(spatial)
outputs:
  Y: (N, C, *out)
examples:
  - {inputs: {X: [1, 3, 4, 4, 4], grid: [1, 2, 6, 5, 3]}, outputs: {Y: [1, 3, 2, 6, 5]}}
