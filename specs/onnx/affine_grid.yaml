op: AffineGrid
since: 20
doc: The points that affine maps send an image's pixels to, as a grid for GridSample.
attrs:
  align_corners: {type: bool, default: false}
dtypes:
  T1: [ieee, bfloat16]
inputs:
  theta: {shape: "(N, D, D + 1)", dtype: T1}
  size: {shape: "(D + 2,)", dtype: int64, values: {min: 0}}
require:
  - 2 <= D <= 3
outputs:
  grid: (same(N, size.value[0]), *size.value[2:], D)
examples:
  - {inputs: {theta: [2, 2, 3], size: {value: [2, 3, 5, 6]}}, outputs: {grid: [2, 5, 6, 2]}}
