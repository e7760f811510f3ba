op: Abs
since: 6
doc: The magnitude of each element.
dtypes:
  T: [numeric, bfloat16 since 13]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: (abs(v) for v in X.value)}
examples:
  - {inputs: {X: {value: [2, -3]}}, outputs: {Y: {value: [2, 3]}}}
---
op: Neg
extends: Abs
since: 6
doc: Negates each element.
dtypes:
  T: [ieee, signed, bfloat16 since 13]
outputs:
  Y: {value: (-v for v in X.value), value_range: negated_range(value_range(X))}
examples:
  - {inputs: {X: {value: [2, -3]}}, outputs: {Y: {value: [-2, 3]}}}
---
op: Sign
since: 9
doc: 1 for each positive element, -1 for each negative one, and 0 for 0.
dtypes:
  T: [numeric, bfloat16 since 13]
inputs:
  input: {dtype: T}
outputs:
  output: {shape: input.shape, value: (1 if v > 0 else -1 if v < 0 else v for v in input.value)}
examples:
  - {inputs: {input: {value: [2, 0, -3]}}, outputs: {output: {value: [1, 0, -1]}}}
