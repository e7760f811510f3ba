op: MaskedSelect
doc: The elements where the mask is true, once the two are broadcast.
inputs:
  input: {dtype: all}
  mask: {dtype: bool}
let:
  dims: broadcast(input.shape, mask.shape)
outputs:
  values: (unknown(max=numel(dims)),)
reference:
  wrong:
    - {when: input.dtype == bfloat16, reason: The CPU kernel lacks this dtype.}
examples:
  - {inputs: {input: [2, 3], mask: [3]}, outputs: {values: [null]}}
---
op: MaskedSelectGrad
doc: Puts the gradient of each selected element back in its place in the broadcast input.
dtypes:
  T: [all]
inputs:
  input: {dtype: T}
  mask: {dtype: bool}
  grad: {dtype: T}
outputs:
  values: broadcast(input.shape, mask.shape)
---
op: MaskedScatter
doc: A copy with the elements of the source, in order, where the mask is true.
dtypes:
  T: [all]
inputs:
  input: {dtype: T}
  mask: {dtype: [bool, int8]}
  source: {dtype: T}
require:
  - check: stretches_to(mask.shape, input.shape)
    message: the mask {mask.shape} does not stretch to {input.shape}
outputs:
  output: same(input.shape, broadcast(input.shape, mask.shape))
reference:
  wrong:
    - error: number of ones in mask
      reason: How many elements the source needs depends on the mask's values.
---
op: InplaceMaskedScatter
extends: MaskedScatter
doc: Writes the elements of the source, in order, where the mask is true.
outputs:
  output: null
  out: {alias: input}
reference: none
---
op: NonZero
doc: The indices of the elements that are not zero, one row for each.
inputs:
  input: {dtype: all}
let:
  found: unknown(max=numel(input))
outputs:
  output: {shape: "(found, input.rank)", dtype: int64}
reference:
  wrong:
    - {when: input.dtype == bfloat16, reason: The CPU kernel lacks this dtype.}
    - {when: input.rank == 0, reason: Nor does it take a scalar.}
---
op: InnerNonZero
extends: NonZero
doc: The indices of the elements that are not zero, one column for each.
outputs:
  output: {shape: "(input.rank, found)"}
reference: none
---
op: NonZeroExt
extends: InnerNonZero
doc: The indices of the elements that are not zero, as one vector for each axis.
outputs:
  output: {list: true, shape: null, shapes: "fill((found,), max(input.rank, 1))"}
