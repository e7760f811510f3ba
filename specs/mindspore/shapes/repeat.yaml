op: Repeat
doc: Repeats a tensor along each axis. Further repeats add axes in front.
attrs:
  repeats: {type: ints, min: 0}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - len(repeats) >= len(dims)
outputs:
  out: (d * n for d, n in zip(with_rank(dims, len(repeats)), repeats))
reference: none
examples:
  - {inputs: {input: [2, 3]}, attrs: {repeats: [4, 1, 2]}, outputs: {out: [4, 2, 6]}}
---
op: RepeatInterleaveInt
doc: Repeats each slice along an axis in its place, or else each element of the flattened tensor.
attrs:
  repeats: {type: int, min: 0}
  dim: {type: int, optional: true, min: -len(dims), max: len(dims) - 1}
  output_size: {type: int, min: 0, optional: true, doc: "The size of the result along the axis, if known."}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  size: dims[dim] if given(dim) else numel(dims)
  total: prod((size, repeats))
  length: same(total, output_size) if given(output_size) else total
require:
  - check: not given(output_size) or output_size == total
    message: output_size must be {total}
outputs:
  output: put(dims, dim, length) if given(dim) else (length,)
reference: none
---
op: RepeatInterleaveTensor
extends: RepeatInterleaveInt
doc: Repeats each slice along an axis, or else each element, as often as its own count says.
attrs:
  repeats: null
inputs:
  repeats: {dtype: index_type, values: {min: 0}}
let:
  total: prod((size, repeats.value[0])) if numel(repeats) == 1 else sum(repeats.value)
require:
  - repeats.rank <= 1
  - check: numel(repeats) in (1, size)
    message: there must be one count, or {size}
  - ...
---
op: RepeatInterleaveGrad
doc: Adds up the gradients of the copies that RepeatInterleaveTensor made of each slice.
attrs:
  dim: {type: int, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
  repeats: {dtype: index_type, values: {min: 0}}
require:
  - repeats.rank <= 1
  - check: >-
      repeats.value[0] > 0 and dims[dim] % repeats.value[0] == 0 if numel(repeats) == 1
      else sum(repeats.value) == dims[dim]
    message: the counts {repeats.value} do not make {dims[dim]} slices
outputs:
  output: put(dims, dim, dims[dim] // repeats.value[0] if numel(repeats) == 1 else numel(repeats))
reference: none
