op: Argmax
doc: Where along an axis the greatest element is.
attrs:
  axis: {type: int, default: -1, min: -len(dims), max: len(dims) - 1}
  output_type: {type: dtype, choices: [index_type], default: int32}
inputs:
  input_x: {shape: (*dims), dtype: all}
require:
  - check: dims[axis] > 0
    message: an empty axis has no extreme
outputs:
  output: {shape: "remove(dims, axis)", dtype: output_type}
reference:
  wrong:
    - {when: 0 in dims, reason: The CPU kernel takes no empty input.}
examples:
  - {inputs: {input_x: [2, 3]}, outputs: {output: {shape: [2], dtype: int32}}}
---
op: Argmin
extends: Argmax
rename: {input_x: x}
doc: Where along an axis the least element is.
---
op: [ArgMaxExt, ArgMinExt]
doc: Where the greatest or the least element is, along an axis or else in the flattened tensor.
attrs:
  dim: {type: int, optional: true, min: first_axis(dims), max: last_axis(dims)}
  keepdim: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - check: 0 not in dims
    message: an empty input has no extreme
outputs:
  output: {shape: "reduced_along(dims, dim, keepdim) if given(dim) else ()", dtype: int64}
reference: none
---
op: ProdExt
extends: ArgMaxExt
doc: The product along an axis, or of all elements.
attrs:
  dtype: {type: dtype, choices: [all], optional: true}
require:
  - check: given(dim) or not keepdim
    message: keepdim needs a dim
outputs:
  output:
    dtype: dtype if given(dtype) else summed_as(input.dtype)
