op: InplaceZero
doc: Overwrites every element with zero.
inputs:
  input: {dtype: all}
outputs:
  output: {alias: input}
reference: none
---
op: InplaceFillScalar
extends: InplaceZero
rename: {output: out}
doc: Overwrites every element with one number.
attrs:
  value: number
---
op: InplaceFillTensor
extends: InplaceZero
rename: {output: out}
doc: Overwrites every element with the one of `value`.
inputs:
  value: {dtype: all}
require:
  - check: numel(value) == 1
    message: value must hold one number, but its shape is {value.shape}
---
op: InplaceMaskedFillScalar
extends: InplaceFillScalar
doc: Writes one number wherever the mask holds, which broadcasts to the input.
inputs:
  mask: {dtype: bool}
require:
  - check: stretches_to(mask.shape, input.shape)
    message: the shape {mask.shape} does not broadcast to {input.shape}
examples:
  - {inputs: {input: [2, 3], mask: [3]}, attrs: {value: 0}, outputs: {out: [2, 3]}}
  - {inputs: {input: [3], mask: [2, 3]}, attrs: {value: 0}, error: does not broadcast}
---
op: InplaceMaskedFillTensor
extends: InplaceMaskedFillScalar
attrs:
  value: null
inputs:
  value: {dtype: all}
require:
  - ...
  - check: numel(value) == 1
    message: value must hold one number, but its shape is {value.shape}
