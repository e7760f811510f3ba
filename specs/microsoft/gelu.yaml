op: Gelu
doc: Scales each element by the normal distribution's share below it.
dtypes:
  T: [ieee, bfloat16]
inputs:
  X: {dtype: T}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
---
op: QuickGelu
extends: Gelu
doc: Scales each element by the sigmoid of alpha * x.
attrs:
  alpha: {type: float, default: 1.702}
examples:
  - {inputs: {X: [2, 3]}, attrs: {alpha: 1}, outputs: {Y: [2, 3]}}
---
op: FastGelu
extends: Gelu
doc: Adds a bias, and applies the Gelu that tanh approximates.
inputs:
  X: {shape: "(*rows, C)"}
  bias: {shape: (C), dtype: T, optional: true}
reference:
  lenient:
    - rule: bias
      when: T != float32
      reason: The function that stands in for a kernel broadcasts it.
    - {rule: its rank must be 1 or more, when: T != float32, reason: It takes a scalar too.}
examples:
  - {inputs: {X: [2, 3], bias: [3]}, outputs: {Y: [2, 3]}}
---
op: BiasGelu
doc: Adds a bias, and applies Gelu.
dtypes:
  T: [ieee, bfloat16]
inputs:
  A: {shape: "(*rows, width)", dtype: T}
  B: {shape: (width), dtype: T}
outputs:
  C: (*rows, width)
examples:
  - {inputs: {A: [2, 7, 3], B: [3]}, outputs: {C: [2, 7, 3]}}
