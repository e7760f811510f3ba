op: ConvTranspose2D
extends: mindspore.Conv2DExt
doc: Spreads each pixel over a window, as the gradient of a convolution does.
signature: [input, weight, bias, stride, padding, output_padding, groups, dilation]
attrs:
  output_padding: {type: ints, repeat: 1, min: 0, default: [0]}
inputs:
  weight: {shape: "(C, M, *kernel)"}
  bias: {shape: "(M * groups,)"}
let:
  counts: >-
    ((dims[i - 2] - 1) * stride[i % len(stride)] - 2 * padding[i % len(padding)]
     + span(kernel[i], dilation[i % len(dilation)]) + output_padding[i % len(output_padding)]
     for i in range(2))
  lengths: (len(stride), len(padding), len(dilation), len(output_padding))
require:
  - 3 <= len(dims) <= 4
  - len(kernel) == spatial_rank
  - check: all(n == 1 or n == 2 for n in lengths)
    message: a list must have one number, or one for each spatial dim
  - check: channels == C
    message: the input has {channels} channels, but the filters read {C}
  - check: C % groups == 0
    message: the {C} channels are not divisible into {groups} groups
  - check: all(k >= 1 for k in kernel)
    message: the kernel {kernel} is empty
  - check: all(n >= 1 for n in counts)
    message: the padding {padding} leaves nothing
outputs:
  output: (*dims[:-3], M * groups, *counts)
examples:
  - {inputs: {input: [2, 4, 5, 5], weight: [4, 3, 3, 3]}, attrs: {stride: 2, groups: 2}, outputs: {output: [2, 6, 11, 11]}}
