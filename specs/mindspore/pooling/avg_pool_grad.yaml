op: AvgPoolGrad
doc: Spreads each window's gradient evenly over its elements.
attrs:
  kernel_size: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  strides: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  pad_mode: {type: str, default: VALID, choices: {SAME: 1, VALID: 2}}
  data_format: {type: layout, default: NCHW, choices: {NCHW: 0, NHWC: 1}}
inputs:
  x: {dtype: all}
  out: {dtype: all, doc: The result of AvgPool. Its elements are not read.}
  dout: {dtype: all}
let:
  forward: >-
    mindspore.AvgPool(x.shape, kernel_size=kernel_size, strides=strides, pad_mode=pad_mode,
                      data_format=data_format)
require:
  - check: dout.shape == forward.shape
    message: pooling gives {forward.shape}, but the gradient has {dout.shape}
outputs:
  output: x.shape
reference:
  wrong:
    - {when: "data_format == \"NHWC\"", reason: Only the GPU takes channels last.}
    - {when: "0 in x.shape", reason: The CPU kernel fails on an empty tensor.}
  lenient:
    - rule: "must be at least 1"
      when: "len(kernel_size) == 4 or len(strides) == 4"
      reason: The first two of four numbers are dropped unread.
    - {rule: "but the gradient has", reason: It does not compare the shapes.}
    - {rule: "(N, C, H, W)", reason: It does not compare the shapes.}
    - {rule: "does not fit", reason: It does not compare the shapes.}
sample:
  x.dtype: [float32]
  out.dtype: [float32]
  dout.dtype: [float32]
examples:
  - inputs: {x: [2, 3, 8, 8], out: [2, 3, 4, 4], dout: [2, 3, 4, 4]}
    attrs: {kernel_size: 2, strides: 2}
    outputs: {output: [2, 3, 8, 8]}
