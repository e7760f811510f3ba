op: DepthToSpace
doc: Moves blocks of channels into the height and the width.
attrs:
  block_size: {type: int, min: 2}
inputs:
  x: (N, C * block_size**2, H, W)
require:
  - C >= 1
outputs:
  y: (N, C, H * block_size, W * block_size)
ensure:
  - numel(y) == numel(x)
examples:
  - {inputs: {x: [1, 12, 4, 6]}, attrs: {block_size: 2}, outputs: {y: [1, 3, 8, 12]}}
  - {inputs: {x: [1, 7, 4, 6]}, attrs: {block_size: 2}, error: divisible}
