op: MaxPoolWithIndices
doc: The greatest element of each window, and its place in the image.
attrs:
  kernel_size: {type: ints, len: 2, min: 1}
  strides: {type: ints, len: 2, min: 1, optional: true}
  pads: {type: ints, len: 2, min: 0, default: 0}
  dilation: {type: ints, len: 2, min: 1, default: 1}
  ceil_mode: {type: bool, default: false}
  argmax_type: {type: dtype, choices: [index_type], default: int64}
inputs:
  x: {shape: "(*batch, H, W)", dtype: all}
let:
  steps: strides if given(strides) else kernel_size
  counts: >-
    (min(ceil_div(d + 2 * p - span(k, gap), s) + 1, ceil_div(d + p, s)) if ceil_mode
     else window_count(d + 2 * p, span(k, gap), s)
     for d, k, s, p, gap in zip((H, W), kernel_size, steps, pads, dilation))
require:
  - 1 <= len(batch) <= 2
  - check: all(2 * p <= k for p, k in zip(pads, kernel_size))
    message: the pads {pads} are more than half of the kernel {kernel_size}
  - check: all(n >= 1 for n in counts)
    message: the kernel {kernel_size} does not fit in {H} by {W}
outputs:
  output: (*batch, *counts)
  argmax: {shape: "(*batch, *counts)", dtype: argmax_type}
reference: none
examples:
  - {inputs: {x: [2, 3, 9, 9]}, attrs: {kernel_size: 2}, outputs: {output: [2, 3, 4, 4], argmax: [2, 3, 4, 4]}}
