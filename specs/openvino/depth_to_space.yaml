op: DepthToSpace
doc: Moves blocks of channels into the two spatial dimensions.
attrs:
  block_size: {type: int, min: 1, doc: The side of a block.}
  layout: {type: layout, default: NHWC}
inputs:
  x:
    shape: (N, C * block_size**2, H, W)
    layout: layout
outputs:
  y:
    shape: (N, C, H * block_size, W * block_size)
    layout: layout
ensure:
  - numel(y) == numel(x)
reference: kernels:depth_to_space
examples:
  - inputs: {x: [1, 1024, 576, 256]}
    attrs: {block_size: 2}
    outputs: {y: [1, 2048, 1152, 64]}
  - inputs: {x: [1, 256, 1024, 576]}
    attrs: {block_size: 2, layout: NCHW}
    outputs: {y: [1, 64, 2048, 1152]}
  - {inputs: {x: [1024, 576, 256]}, attrs: {block_size: 2}, error: rank}
  - {inputs: {x: [1, 1024, 576, 255]}, attrs: {block_size: 2}, error: divisible}
