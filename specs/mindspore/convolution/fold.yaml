op: Col2ImExt
doc: Adds each column to its window of an image, the reverse of Im2ColExt.
attrs:
  output_size: {type: ints, len: 2, min: 1}
  kernel_size: {type: ints, len: 2, min: 1}
  dilation: {type: ints, len: 2, min: 1, default: 1}
  padding: {type: ints, len: 2, min: 0, default: 0}
  stride: {type: ints, len: 2, min: 1, default: 1}
inputs:
  input: {shape: "(*batch, rows, columns)", dtype: all}
let:
  counts: window_counts(output_size, kernel_size, stride, dilation, (*padding, *padding))
require:
  - len(batch) <= 1
  - check: rows >= 1 and rows % prod(kernel_size) == 0
    message: the {rows} rows are not a positive multiple of the kernel {kernel_size}
  - check: all(n >= 1 for n in counts)
    message: the kernel {kernel_size} does not fit in {output_size}
  - check: columns == prod(counts)
    message: there are {columns} columns for {counts} windows
outputs:
  output: (*batch, rows // prod(kernel_size), *output_size)
reference: none
examples:
  - {inputs: {input: [2, 12, 64]}, attrs: {output_size: 9, kernel_size: 2}, outputs: {output: [2, 3, 9, 9]}}
