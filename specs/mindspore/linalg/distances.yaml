op: Cdist
doc: The p-norm distance from each row of one matrix to each row of another.
attrs:
  p: {type: float, default: 2.0, min: 0}
dtypes:
  T: [float16, float32, float64]
inputs:
  x1: {shape: "(*left, P, M)", dtype: T}
  x2: {shape: "(*right, R, M)", dtype: T}
require:
  - len(left) == len(right)
  - len(left) <= 1
outputs:
  output: (*broadcast(left, right), P, R)
reference:
  wrong:
    - {when: left != right, reason: The CPU kernel does not broadcast the batch.}
examples:
  - {inputs: {x1: [2, 4, 3], x2: [2, 5, 3]}, outputs: {output: [2, 4, 5]}}
---
op: CdistGrad
doc: The gradient of Cdist's first operand.
attrs:
  p: {type: float, default: 2.0}
dtypes:
  T: [float16, float32, float64]
inputs:
  grad: {shape: "(*batch, P, R)", dtype: T}
  input_x: {shape: "(*batch, P, M)", dtype: T}
  input_y: {shape: "(*batch, R, M)", dtype: T}
  cdist: {shape: "(*batch, P, R)", dtype: T}
outputs:
  output: (*batch, P, M)
reference:
  lenient:
    - {rule: P is, reason: The CPU kernel does not count the rows of input_x.}
    - {rule: R is, reason: Nor those of input_y.}
