op: ResizeNearestNeighbor
doc: Brings images to a given height and width, by taking the nearest pixel.
attrs:
  size: {type: ints, len: 2, min: 1}
  align_corners: {type: bool, default: false}
  half_pixel_centers: {type: bool, default: false}
inputs:
  input_x: (N, C, _, _)
require:
  - check: not (align_corners and half_pixel_centers)
    message: align_corners and half_pixel_centers exclude each other
outputs:
  output: (N, C, *size)
reference:
  wrong:
    - {when: "0 in input_x.shape[2:]", reason: The CPU kernel reads outside an empty image.}
examples:
  - {inputs: {input_x: [1, 3, 9, 9]}, attrs: {size: [20, 4]}, outputs: {output: [1, 3, 20, 4]}}
