op: ResizeBilinearV2
doc: Brings images to a given height and width, by bilinear interpolation.
attrs:
  align_corners: {type: bool, default: false}
  half_pixel_centers: {type: bool, default: false}
inputs:
  image: (N, C, _, _)
  size: {type: ints, shape: "(2,)", dtype: index_type, values: {min: 1}}
require:
  - check: not (align_corners and half_pixel_centers)
    message: align_corners and half_pixel_centers exclude each other
outputs:
  output: (N, C, *size.value)
examples:
  - {inputs: {image: [1, 3, 9, 9], size: {value: [20, 4]}}, outputs: {output: [1, 3, 20, 4]}}
  - {inputs: {image: [1, 3, 9, 9], size: [2]}, outputs: {output: [1, 3, null, null]}}
