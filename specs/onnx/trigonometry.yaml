op: [Sin, Cos, Tan, Asin, Acos, Atan]
since: 7
doc: A circular function, or its inverse, of each element.
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  input: {dtype: T}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
op: [Sinh, Cosh, Asinh, Acosh, Atanh]
extends: Sin
since: 9
doc: A hyperbolic function, or its inverse, of each element.
---
op: Tanh
extends: Sin
since: 6
doc: The hyperbolic tangent of each element.
dtypes:
  T: [ieee, bfloat16 since 13]
