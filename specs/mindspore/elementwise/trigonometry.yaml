op: [Sin, Cos, Tan, Tanh, Atanh]
doc: A circular or hyperbolic function of each element, or its inverse.
inputs:
  input: {dtype: all}
outputs:
  output: {shape: input.shape, dtype: as_float(input.dtype)}
examples:
  - {inputs: {input: {shape: [2, null], dtype: int32}}, outputs: {output: {shape: [2, null], dtype: float32}}}
---
op: [Sinh, Cosh]
extends: Sin
require:
  - input.rank <= 8
---
op: [AcosExt, AcoshExt, AsinExt, AsinhExt, AtanExt]
extends: Sin
reference: none
---
op: [ACos, Acosh, Asin, Asinh, Atan]
extends: Sin
outputs:
  output: {dtype: input.dtype}
