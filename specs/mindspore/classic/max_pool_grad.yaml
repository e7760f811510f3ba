op: MaxPoolGrad
doc: Hands each window's gradient to its greatest element.
attrs:
  kernel_size: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  strides: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  pad_mode: {type: str, default: VALID, choices: [valid, same, VALID, SAME]}
  data_format: {type: layout, default: NCHW, choices: [NCHW], doc: Only the GPU takes another.}
inputs:
  x_origin: (N, C, H, W)
  out_origin: {doc: The result of MaxPool. The CPU kernel does not read it.}
  grad: (N, C, _, _)
let:
  forward: mindspore.MaxPool(x_origin.shape, kernel_size=kernel_size, strides=strides, pad_mode=pad_mode)
require:
  - check: forward.shape == grad.shape
    message: pooling gives {forward.shape}, but the gradient has {grad.shape}
outputs:
  output: (N, C, H, W)
reference:
  lenient:
    - {rule: does not fit, reason: The kernel rounds a negative count of windows up to 1.}
    - {rule: is empty, reason: An empty image is not looked at.}
    - {rule: its rank must be 4, when: grad.rank > 4, reason: Further dims of 1 go unnoticed.}
examples:
  - inputs: {x_origin: [null, 6, 28, 28], out_origin: [4, 6, 14, 14], grad: [4, 6, 14, 14]}
    attrs: {kernel_size: 2, strides: 2}
    outputs: {output: [4, 6, 28, 28]}
  - inputs: {x_origin: [4, 6, 28, 28], out_origin: [4, 6, 14, 14], grad: [4, 6, 14, 14]}
    attrs: {kernel_size: 2}
    error: but the gradient has
