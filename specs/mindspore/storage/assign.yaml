op: [Assign, AssignAdd, AssignSub]
doc: Overwrites a parameter with a value of its shape, or adds or subtracts that value.
inputs:
  variable: {dtype: all}
  value: {dtype: all}
require:
  - check: is_scalar(variable) and is_scalar(value) or value.shape == variable.shape
    message: the value has the shape {value.shape}, but the variable {variable.shape}
  - check: promote(variable, value) == variable.dtype
    message: a variable of {variable.dtype} cannot hold a value of {value.dtype}
  - check: variable.dtype in mixable or value.dtype != int64
    message: a Python integer does not mix with a tensor of {variable.dtype}
outputs:
  output: {alias: variable}
reference:
  wrong:
    - {error: must have the same dimension, reason: The CPU kernel of Assign tells a scalar from a vector.}
examples:
  - {inputs: {variable: [2, 3], value: [null, 3]}, outputs: {output: [2, 3]}}
  - {inputs: {variable: {shape: [2], dtype: int32}, value: {shape: [2], dtype: float32}}, error: cannot hold}
---
op: InplaceCopy
extends: mindspore.InplaceMul
rename: {other: src}
doc: Overwrites a tensor with another, which is cast and broadcast to it.
attrs:
  non_blocking: {type: bool, default: false}
reference: mindspore
---
op: SetData
doc: Makes a tensor use the memory of another of its shape and dtype.
dtypes:
  T: [all]
inputs:
  input: {dtype: T}
  value: {dtype: T}
outputs:
  output: {alias: input}
reference: none
