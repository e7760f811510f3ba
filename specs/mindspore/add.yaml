op: Add
doc: Adds two tensors element by element, with broadcasting.
inputs:
  input: {dtype: numeric}
  other: {dtype: numeric}
let:
  types: (input.dtype, other.dtype)
require:
  - check: input.dtype == other.dtype or are_complex_and_real(types)
    message: the dtypes {types} differ
outputs:
  output:
    shape: broadcast(input.shape, other.shape)
    dtype: other.dtype if other.dtype in complex else input.dtype
reference:
  lenient:
    - {rule: differ, reason: MindSpore casts the inputs before it calls the op.}
examples:
  - {inputs: {input: [2, 1, 4], other: [3, 1]}, outputs: {output: [2, 3, 4]}}
  - {inputs: {input: [null, 1], other: [3, null]}, outputs: {output: [3, null]}}
