op: Zeros
doc: Makes a tensor of zeros.
attrs:
  dtype: {type: dtype, choices: [all], optional: true}
inputs:
  size: {type: ints, dtype: index_type, values: {min: 0}}
require:
  - check: size.rank <= 1
    message: the shape must be a number or a list of numbers
outputs:
  y: {shape: size.value, dtype: dtype if given(dtype) else float32}
examples:
  - {attrs: {size: [2, 3], dtype: int8}, outputs: {y: {shape: [2, 3], dtype: int8}}}
---
op: Ones
extends: Zeros
rename: {size: shape}
doc: Makes a tensor of ones.
---
op: Empty
doc: Makes a tensor and leaves its elements unset.
attrs:
  dtype: {type: dtype, choices: [all], optional: true}
  device: {type: str, choices: {Ascend: 0, npu: 1, CPU: 2, cpu: 3}, optional: true}
  pin_memory: {type: bool, default: false}
inputs:
  size: {type: ints, shape: (_), dtype: index_type, values: {min: 0}}
outputs:
  y: {shape: size.value, dtype: dtype if given(dtype) else float32}
reference:
  wrong:
    - {error: Create device context failed, reason: That device and pinned memory need Ascend.}
---
op: FillScalar
doc: Makes a tensor whose elements are all one number, by default in that number's dtype.
attrs:
  fill_value: number
  dtype: {type: dtype, choices: [all], optional: true}
inputs:
  size: {type: ints, shape: (_), dtype: index_type, values: {min: 0}}
outputs:
  y: {shape: size.value, dtype: dtype if given(dtype) else promote(fill_value)}
reference: none
examples:
  - {attrs: {size: [2, 3], fill_value: true}, outputs: {y: {shape: [2, 3], dtype: bool}}}
---
op: FillTensor
extends: FillScalar
doc: Makes a tensor whose elements are all the one of `fill_value`.
attrs:
  fill_value: null
inputs:
  fill_value: {dtype: all}
require:
  - check: is_scalar(fill_value)
    message: fill_value must hold one number, but its shape is {fill_value.shape}
outputs:
  y: {dtype: dtype if given(dtype) else fill_value.dtype}
