op: UnfoldTensor
doc: Slides a window along one dim. The elements of each window make a new last dim.
attrs:
  dim: {type: int, default: -1, min: -len(dims), max: len(dims) - 1}
  size: {type: int, min: 1, max: "dims[dim]"}
  step: {type: int, min: 1, default: 1}
dtypes:
  T: [basic, bfloat16]
inputs:
  input: {shape: (*dims), dtype: T}
outputs:
  output: (*put(dims, dim, window_count(dims[dim], size, step)), size)
examples:
  - {inputs: {input: [2, 9]}, attrs: {size: 3, step: 2}, outputs: {output: [2, 4, 3]}}
