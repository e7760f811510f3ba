op: ResizeLinear1D
doc: Brings signals to a given length, by linear interpolation.
attrs:
  coordinate_transformation_mode:
    {type: str, choices: {align_corners: 1, half_pixel: 2}, default: align_corners}
inputs:
  x: {shape: "(N, C, L)", dtype: all}
  size: {type: ints, shape: "(1,)", dtype: index_type, values: {min: 1}}
outputs:
  output: (N, C, *size.value)
examples:
  - {inputs: {x: [2, 3, 4], size: {value: [9]}}, outputs: {output: [2, 3, 9]}}
---
op: ResizeLinear1DGrad
extends: ResizeLinear1D
doc: The gradient of the signals that were resized.
inputs:
  size: null
  grads: {shape: "(N, C, _)", dtype: all}
  x: {}
outputs:
  output: {shape: "(N, C, L)", dtype: x.dtype}
reference:
  wrong:
    - when: "grads.dtype != x.dtype"
      reason: The CPU kernel reads both tensors as if they had one dtype.
  lenient:
    - {rule: "grads: ", reason: It does not compare the shapes.}
    - {rule: "x: ", reason: It does not compare the shapes.}
