op: Erf
since: 9
doc: The error function of each element.
dtypes:
  T: [numeric]
inputs:
  input: {dtype: T}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
since: 13
dtypes:
  T: [ieee, bfloat16]
