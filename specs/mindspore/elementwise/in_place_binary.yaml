op: [InplaceMul, InplaceDiv, InplaceFloorDivide, InplaceRemainderTensorTensor]
doc: Multiplies or divides a tensor in place by another, which broadcasts to it.
inputs:
  input: {dtype: all}
  other: {dtype: all}
require:
  - check: stretches_to(other.shape, input.shape)
    message: the shape {other.shape} does not broadcast to {input.shape}
outputs:
  output: {alias: input}
reference: none
examples:
  - {inputs: {input: [2, 3], other: [3]}, outputs: {output: [2, 3]}}
  - {inputs: {input: [3], other: [2, 3]}, error: does not broadcast}
---
op: [InplaceAddExt, InplaceSubExt]
extends: InplaceMul
doc: Adds or subtracts `alpha * other` in place. It broadcasts to the input.
attrs:
  alpha: {type: number, default: 1}
---
op: InplaceDivMod
extends: InplaceMul
doc: Divides a tensor in place by another, and may round the quotient.
attrs:
  rounding_mode: {type: str, choices: {trunc: 1, floor: 2}, optional: true}
---
op: [InplaceMuls, InplaceDivs, InplaceFloorDivides, InplaceRemainderTensorScalar]
doc: Multiplies or divides a tensor in place by one number.
attrs:
  other: number
inputs:
  input: {dtype: all}
outputs:
  output: {alias: input}
reference: none
---
op: [InplaceAddsExt, InplaceSubScalar]
extends: InplaceMuls
doc: Adds or subtracts the number `alpha * other` in place.
attrs:
  alpha: {type: number, default: 1}
---
op: InplaceDivMods
extends: InplaceMuls
doc: Divides a tensor in place by one number, and may round the quotient.
attrs:
  rounding_mode: {type: str, choices: {trunc: 1, floor: 2}, optional: true}
