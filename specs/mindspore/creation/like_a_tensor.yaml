op: [OnesLike, ZerosLike]
doc: Makes ones or zeros in the shape and dtype of a tensor.
inputs:
  x: {dtype: all}
outputs:
  y: x.shape
examples:
  - {inputs: {x: {shape: [2, null], dtype: int8}}, outputs: {y: {shape: [2, null], dtype: int8}}}
---
op: EmptyLike
doc: Makes a tensor in the shape of another, and leaves its elements unset.
attrs:
  dtype: {type: dtype, choices: [all], optional: true}
  device: {type: str, choices: {Ascend: 0, npu: 1, CPU: 2, cpu: 3}, optional: true}
  pin_memory: {type: bool, default: false}
inputs:
  input: {dtype: all}
outputs:
  y: {shape: input.shape, dtype: dtype if given(dtype) else input.dtype}
reference:
  wrong:
    - {error: Create device context failed, reason: That device and pinned memory need Ascend.}
---
op: [OnesLikeExt, ZerosLikeExt]
extends: EmptyLike
doc: Makes ones or zeros in the shape of a tensor, and by default in its dtype.
attrs: {device: null, pin_memory: null}
reference: none
---
op: FullLike
extends: OnesLikeExt
rename: {y: output}
doc: Fills the shape of a tensor with one number, by default in that number's dtype.
signature: [input, fill_value, dtype]
attrs:
  fill_value: number
outputs:
  output: {dtype: dtype if given(dtype) else promote(fill_value)}
---
op: NewEmpty
doc: Makes a tensor with unset elements, by default in the dtype of another.
attrs:
  dtype: {type: dtype, choices: [all], optional: true}
  device: {type: str, choices: {Ascend: 0, npu: 1, CPU: 2, cpu: 3}, optional: true}
inputs:
  input: {dtype: all}
  size: {type: ints, dtype: index_type, values: {min: 0}}
require:
  - check: size.rank <= 1
    message: the shape must be a number or a list of numbers
outputs:
  y: {shape: size.value, dtype: dtype if given(dtype) else input.dtype}
reference:
  wrong:
    - {error: Create device context failed, reason: That device needs Ascend.}
examples:
  - inputs: {input: {shape: [7], dtype: int8}}
    attrs: {size: [2, 3]}
    outputs: {y: {shape: [2, 3], dtype: int8}}
---
op: [NewOnes, NewZeros]
extends: NewEmpty
rename: {y: output}
doc: Makes ones or zeros in a given shape, by default in the dtype of a tensor.
attrs: {device: null}
reference: none
---
op: NewFull
extends: NewOnes
doc: Fills a given shape with one number, by default in the dtype of a tensor.
signature: [input, size, fill_value, dtype]
attrs:
  fill_value: number
