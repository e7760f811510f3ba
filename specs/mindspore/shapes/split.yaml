op: [SplitWithSize, SplitWithSizeView]
doc: Cuts a tensor along an axis, into parts of the given sizes.
attrs:
  split_size: {type: ints, min: 0}
  dim: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - len(split_size) >= 1
  - check: sum(split_size) == dims[dim]
    message: parts of {split_size} do not add up to {dims[dim]}
outputs:
  output: {list: true, shapes: "(put(dims, dim, size) for size in split_size)"}
ensure:
  - sum(part.shape[dim] for part in output) == dims[dim]
examples:
  - {inputs: {input: [5, 2]}, attrs: {split_size: [1, 4]}, outputs: {output: [[1, 2], [4, 2]]}}
---
op: [SplitTensor, SplitTensorView]
doc: Cuts a tensor along an axis, into parts of one size. The last may be smaller.
attrs:
  split_size: {type: int, min: 1}
  dim: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - check: dims[dim] > 0
    message: an empty axis has no parts
outputs:
  output:
    list: true
    shapes: (put(dims, dim, min(split_size, dims[dim] - at)) for at in range(0, dims[dim], split_size))
ensure:
  - sum(part.shape[dim] for part in output) == dims[dim]
---
op: [Chunk, ChunkView]
doc: Cuts a tensor along an axis, into at most `chunks` parts of one size. The last may be smaller.
attrs:
  chunks: {type: int, min: 1}
  dim: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  size: ceil_div(dims[dim], chunks)
  count: ceil_div(dims[dim], size) if size > 0 else chunks
outputs:
  y: {list: true, shapes: "(put(dims, dim, min(size, dims[dim] - i * size)) for i in range(count))"}
examples:
  - {inputs: {input: [5]}, attrs: {chunks: 4}, outputs: {y: [[2], [2], [1]]}}
---
op: UnstackExtView
doc: The slices of a tensor along an axis, each without that axis.
attrs:
  dim: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
outputs:
  output: {list: true, shapes: "fill(remove(dims, dim), dims[dim])"}
reference:
  wrong:
    - {when: "dims[dim] == 0", reason: Eager mode cannot give an empty tuple.}
