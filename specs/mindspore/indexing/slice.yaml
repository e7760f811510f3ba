op: Slice
doc: The block of a given size that starts at `begin`. A size of -1 reaches to the end.
inputs:
  input: {shape: (*dims), dtype: all}
  begin: {type: ints, shape: "(len(dims),)", dtype: index_type, values: {min: 0}}
  size: {type: ints, shape: "(len(dims),)", dtype: index_type, values: {min: -1}}
let:
  spans: zip(dims, begin.value, size.value)
require:
  - len(dims) >= 1
  - check: all(b + max(s, 0) <= d for d, b, s in spans)
    message: a block of {size.value} at {begin.value} does not fit in {dims}
outputs:
  output: (d - b if s == -1 else s for d, b, s in spans)
examples:
  - {inputs: {input: [4, 5]}, attrs: {begin: [1, 2], size: [-1, 1]}, outputs: {output: [3, 1]}}
---
op: [SliceExt, SliceExtView]
doc: Python's `start:end:step` along one axis.
attrs:
  dim: {type: int, min: -len(dims), max: len(dims) - 1}
  start: int
  end: int
  step: {type: int, min: 1}
inputs:
  input: {shape: (*dims), dtype: [floats, bool, int8, uint8, index_type]}
outputs:
  output: put(dims, dim, slice_length(dims[dim], start, end, step, False, False))
examples:
  - {inputs: {input: [4, 5]}, attrs: {dim: 1, start: -9, end: 9, step: 2}, outputs: {output: [4, 3]}}
---
op: [Narrow, NarrowView]
doc: Keeps `length` slices along an axis, from `start` on.
attrs:
  dim: {type: int, min: -len(dims), max: len(dims) - 1}
  start: {type: int, min: "-dims[dim]", max: "dims[dim]"}
  length: {type: int, min: 0, max: "-start if start < 0 else dims[dim] - start"}
inputs:
  input: {shape: (*dims), dtype: [float16, bfloat16, float32, bool, int8, uint8, index_type]}
outputs:
  output: put(dims, dim, length)
---
op: SelectExtView
doc: One slice along an axis, without that axis.
attrs:
  dim: {type: int, min: -len(dims), max: len(dims) - 1}
  index: {type: int, min: "-dims[dim]", max: "dims[dim] - 1"}
inputs:
  input: {shape: (*dims), dtype: all}
outputs:
  output: remove(dims, dim)
