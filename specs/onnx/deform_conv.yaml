op: DeformConv
since: 19
doc: A convolution whose taps are each moved by a learned offset, and weighted by a mask.
attrs:
  dilations: {type: ints, len: len(spatial), min: 1, default: 1}
  group: {type: int, min: 1, default: 1}
  kernel_shape: {type: ints, optional: true}
  offset_group: {type: int, min: 1, default: 1}
  pads: {type: ints, len: 2 * len(spatial), min: 0, default: 0}
  strides: {type: ints, len: len(spatial), min: 1, default: 1}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C * group, *spatial)", dtype: T}
  W: {shape: "(M, C, *filter)", dtype: T}
  offset: {shape: "(N, taps * len(spatial), *out)", dtype: T}
  B: {shape: "(M,)", dtype: T, optional: true}
  mask: {shape: "(N, taps, *out)", dtype: T, optional: true}
let:
  kernel: same(filter, kernel_shape) if given(kernel_shape) else filter
  taps: offset_group * prod(kernel)
  out: window_counts(spatial, kernel, strides, dilations, pads)
require:
  - len(spatial) >= 1
  - len(filter) == len(spatial)
  - all(k >= 1 for k in kernel)
  # onnxruntime makes an empty image only where the padded one is a whole stride too short.
  - check: >-
      all(d + pad >= span(k, dilation) or d + pad + s == span(k, dilation)
          for d, pad, k, dilation, s in zip(spatial, padding(pads), kernel, dilations, strides))
    message: the kernel {kernel} does not fit in {spatial}
  - M % group == 0
  - C * group % offset_group == 0
outputs:
  Y: (N, M, *same(out, offset.shape[2:]))
ensure:
  - windows_fit(Y.shape[2:], spatial, kernel, strides, dilations, pads)
reference:
  onnxruntime: "*"
  kernel: kernels:runtime
  wrong:
    - {when: len(spatial) != 2, reason: Both kernels take images only.}
    - {when: "0 in (C, M, *spatial, *out)", reason: onnxruntime refuses empty tensors.}
  lenient:
    - rule: does not fit
      when: min(window_counts(spatial, kernel, strides, dilations, pads)) < 1
      reason: onnxruntime rounds towards 0, and so can count a window where none fits.
examples:
  - inputs: {X: [1, 2, 5, 4], W: [3, 2, 2, 2], offset: [1, 8, 4, 3], mask: [1, 4, 4, 3]}
    outputs: {Y: [1, 3, 4, 3]}
