op: Col2Im
since: 18
doc: Adds columns, each a flattened window, back into the image that they were cut from.
attrs:
  dilations: {type: ints, len: D, min: 1, default: 1}
  pads: {type: ints, len: 2 * D, min: 0, default: 0}
  strides: {type: ints, len: D, min: 1, default: 1}
dtypes:
  T: [basic, bfloat16]
inputs:
  input: {shape: "(N, C * prod(block_shape.value), prod(windows))", dtype: T}
  image_shape: {shape: "(D,)", dtype: int64, values: {min: 0}}
  block_shape: {shape: "(D,)", dtype: int64, values: {min: 1}}
let:
  windows: window_counts(image_shape.value, block_shape.value, strides, dilations, pads)
require:
  - D >= 1
  - {check: all(count >= 1 for count in windows), message: the block does not fit in the image}
outputs:
  output: (N, C, *image_shape.value)
reference:
  wrong:
    - {when: C == 0 or 0 in image_shape.value, reason: Neither kernel makes an empty image.}
  lenient:
    - {rule: pads must be at least 0, reason: Negative padding crops.}
examples:
  - inputs: {input: [1, 12, 12], image_shape: {value: [4, 5]}, block_shape: {value: [2, 2]}}
    outputs: {output: [1, 3, 4, 5]}
