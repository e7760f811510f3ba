op: Col2ImGrad
doc: Copies each window of the images into a column, which is the gradient of folding them back.
attrs:
  kernel_size: {type: ints, len: 2, min: 1}
  dilation: {type: ints, len: 2, min: 1, default: 1}
  padding: {type: ints, len: 2, min: 0, default: 0}
  stride: {type: ints, len: 2, min: 1, default: 1}
inputs:
  input: {shape: "(*batch, C, H, W)", dtype: all}
let:
  counts: window_counts((H, W), kernel_size, stride, dilation, (*padding, *padding))
require:
  - len(batch) <= 1
  - check: C >= 1 and H >= 1 and W >= 1
    message: only the batch of {input.shape} may be empty
  - check: all(n >= 1 for n in counts)
    message: the kernel {kernel_size} does not fit in {H} by {W}
outputs:
  output: (*batch, C * prod(kernel_size), prod(counts))
reference: none
examples:
  - {inputs: {input: [2, 3, 9, 9]}, attrs: {kernel_size: 2}, outputs: {output: [2, 12, 64]}}
---
op: Im2ColExt
extends: Col2ImGrad
doc: Copies each window of a batch of images into a column.
inputs:
  input: {shape: "(N, C, H, W)"}
require:
  - check: C >= 1 and H >= 1 and W >= 1
    message: only the batch of {input.shape} may be empty
  - check: all(n >= 1 for n in counts)
    message: the kernel {kernel_size} does not fit in {H} by {W}
outputs:
  output: (N, C * prod(kernel_size), prod(counts))
