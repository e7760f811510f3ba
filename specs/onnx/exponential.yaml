op: [Exp, Log]
since: 6
doc: The exponential, or the natural logarithm, of each element.
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  input: {dtype: T}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
op: [Expm1, Log1p]
extends: Exp
since: 29
doc: exp(x) - 1, or log(1 + x), of each element, without losing precision near 0.
