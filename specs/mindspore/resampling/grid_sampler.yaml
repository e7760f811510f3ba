op: GridSampler2D
doc: Reads each image at the points of a grid, whose coordinates run from -1 to 1.
attrs:
  interpolation_mode: {type: str, choices: {bilinear: 0, nearest: 1}, default: bilinear}
  padding_mode: {type: str, choices: {zeros: 0, border: 1, reflection: 2}, default: zeros}
  align_corners: {type: bool, default: false}
dtypes:
  T: [all]
inputs:
  input_x: {shape: "(N, C, _, _)", dtype: T}
  grid: {shape: "(N, H, W, 2)", dtype: T}
outputs:
  output: (N, C, H, W)
examples:
  - {inputs: {input_x: [null, 3, 9, 9], grid: [2, 4, 5, 2]}, outputs: {output: [2, 3, 4, 5]}}
---
op: GridSampler3D
extends: GridSampler2D
doc: Reads each volume at the points of a grid, whose coordinates run from -1 to 1.
inputs:
  input_x: {shape: "(N, C, _, _, _)"}
  grid: {shape: "(N, D, H, W, 3)"}
outputs:
  output: (N, C, D, H, W)
---
op: GridSampler2DGrad
extends: GridSampler2D
doc: The gradients of a grid sampler's input and grid.
attrs:
  output_mask: {type: ints, len: 2, default: [1, 1]}
dtypes: {T: null}
inputs:
  grad: {shape: "(N, C, H, W)", dtype: all}
  input_x: {shape: "(N, C, H_in, W_in)", dtype: all}
  grid: {dtype: all}
outputs:
  output: null
  dx: {shape: "(N, C, H_in, W_in)", dtype: input_x.dtype}
  dgrid: {shape: "(N, H, W, 2)", dtype: grid.dtype}
reference:
  lenient:
    - {rule: "length of output_mask", reason: It does not check the length of the mask.}
  wrong:
    - when: "padding_mode == \"reflection\" and align_corners and 1 in input_x.shape[2:]"
      reason: The CPU kernel may crash if it reflects within one pixel.
sample:
  grad.dtype: [float32]
  input_x.dtype: [float32]
  grid.dtype: [float32]
---
op: GridSampler3DGrad
extends: GridSampler2DGrad
inputs:
  grad: {shape: "(N, C, D, H, W)"}
  input_x: {shape: "(N, C, D_in, H_in, W_in)"}
  grid: {shape: "(N, D, H, W, 3)"}
outputs:
  dx: {shape: "(N, C, D_in, H_in, W_in)"}
  dgrid: {shape: "(N, D, H, W, 3)"}
