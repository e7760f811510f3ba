op: SpaceToDepth
doc: Moves square blocks of pixels into the channels.
attrs:
  block_size: {type: int, min: 2}
inputs:
  x: (N, C, H * block_size, W * block_size)
outputs:
  y: (N, C * block_size**2, H, W)
ensure:
  - numel(y) == numel(x)
examples:
  - {inputs: {x: [1, 3, 8, 12]}, attrs: {block_size: 2}, outputs: {y: [1, 12, 4, 6]}}
  - {inputs: {x: [1, 3, 8, 9]}, attrs: {block_size: 2}, error: divisible}
