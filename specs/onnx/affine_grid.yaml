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
  - N == size.value[0]
outputs:
  grid: (N, *size.value[2:], D)
reference:
  wrong:
    - {when: 0 in size.value, reason: Neither kernel makes an empty grid.}
    - {when: "T1 != float32 and 1 in (N, *size.value[2:])", reason: Its expansion squeezes it away.}
  lenient:
    - {rule: "N == size.value[0]", reason: The batch in `size` may go unread.}
    - {rule: at least 0, when: "min(size.value[:2]) < 0", reason: So may the channels.}
examples:
  - {inputs: {theta: [2, 2, 3], size: {value: [2, 3, 5, 6]}}, outputs: {grid: [2, 5, 6, 2]}}
