op: [ResizeBicubicGrad, ResizeBilinearGrad]
doc: The gradient of the images that were resized.
attrs:
  align_corners: {type: bool, default: false}
  half_pixel_centers: {type: bool, default: false}
inputs:
  grads: {shape: "(N, C, _, _)", dtype: all}
  image: {shape: "(N, C, H, W)", dtype: all}
require:
  - check: not (align_corners and half_pixel_centers)
    message: align_corners and half_pixel_centers exclude each other
outputs:
  output: {shape: "(N, C, H, W)", dtype: image.dtype}
reference:
  lenient:
    - {rule: "exclude each other", reason: It does not check the flags.}
    - {rule: "grads: ", reason: It does not compare the shapes.}
    - {rule: "image: ", reason: It does not compare the shapes.}
examples:
  - {inputs: {grads: [2, 3, 8, 8], image: [null, 3, 4, 4]}, outputs: {output: [2, 3, 4, 4]}}
