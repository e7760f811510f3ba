op: AvgPool
doc: Takes the mean of each window.
attrs:
  kernel_size: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  strides: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  pad_mode: {type: str, default: valid, choices: [valid, same, VALID, SAME]}
  data_format: {type: layout, default: NCHW, choices: {NCHW: 0, NHWC: 1}}
inputs:
  x: {shape: "(N, C, H, W)", layout: data_format}
let:
  windows: zip((H, W), kernel_size[-2:], strides[-2:])
  padded: pad_mode in ("same", "SAME")
  out: (ceil_div(d, s) if padded else window_count(d, k, s) for d, k, s in windows)
require:
  - is_window(kernel_size) and is_window(strides)
  - check: padded or all(d >= k for d, k, s in windows)
    message: the kernel {kernel_size} does not fit in {H} by {W}
outputs:
  output: {shape: "(N, C, *out)", layout: data_format}
ensure:
  - >-
    padded
    or all((n - 1) * s + k <= d for n, d, k, s in zip(out, (H, W), kernel_size[-2:], strides[-2:]))
reference:
  mindspore: "*"
  kernel: kernels:any_layout
  lenient:
    - rule: must be at least 1
      when: len(kernel_size) == 4 or len(strides) == 4
      reason: The first two of four numbers are dropped unread.
examples:
  - inputs: {x: [8, 64, 112, 112]}
    attrs: {kernel_size: [3, 3], strides: [2, 2], pad_mode: same}
    outputs: {output: [8, 64, 56, 56]}
  - inputs: {x: [1, 9, 8, 3]}
    attrs: {kernel_size: [3, 2], strides: [2, 2], data_format: NHWC}
    outputs: {output: [1, 4, 4, 3]}
  - {inputs: {x: [1, 1, 2, 9]}, attrs: {kernel_size: [3, 3]}, error: does not fit}
---
op: MaxPool
extends: AvgPool
doc: Takes the greatest element of each window.
attrs:
  data_format: {choices: [NCHW], doc: Only the GPU takes another.}
require:
  - ...
  - check: all(d >= 1 for d in x.shape)
    message: x {x.shape} is empty
reference:
  kernel: kernels:max_pool
  lenient:
    - rule: must be at least 1
      when: len(kernel_size) == 4 or len(strides) == 4
      reason: The first two of four numbers are dropped unread.
    - {rule: does not fit, reason: MindSpore rounds a negative count of windows up to 1.}
    - {rule: is empty, when: H == 0 or W == 0, reason: It does so for an empty image too.}
examples:
  - inputs: {x: [1, 3, 9, 8]}
    attrs: {kernel_size: [1, 1, 3, 2], strides: [1, 1, 2, 2], pad_mode: VALID}
    outputs: {output: [1, 3, 4, 4]}
