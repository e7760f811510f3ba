op: unfold
doc: Lays out each window of an image as a column, as torch.nn.functional.unfold does.
attrs:
  kernel_size: {type: ints, len: 2, min: 1}
  dilation: {type: ints, len: 2, min: 1, default: 1}
  padding: {type: ints, len: 2, min: 0, default: 0}
  stride: {type: ints, len: 2, min: 1, default: 1}
inputs:
  input: {shape: "(*batch, C, H, W)", dtype: [bool, floating, complex]}
let:
  windows: >-
    ((size + 2 * p - d * (k - 1) - 1) // s + 1
     for size, k, d, p, s in zip((H, W), kernel_size, dilation, padding, stride))
require:
  - len(batch) <= 1
  - C >= 1 and H >= 1 and W >= 1
  - check: all(count >= 1 for count in windows)
    message: the kernel {kernel_size} does not fit in {H} by {W}
outputs:
  output: (*batch, C * prod(kernel_size), prod(windows))
reference: {torch: aten.im2col}
examples:
  - {inputs: {input: [2, 5, 8, 8]}, attrs: {kernel_size: 3}, outputs: {output: [2, 45, 36]}}
