op: [Greater, GreaterEqual, LessEqual, NotEqual]
extends: mindspore.FloorDiv
doc: Compares element by element in the operands' common dtype, with broadcasting.
outputs:
  output: {dtype: bool}
examples:
  - {inputs: {input: [2, 1], other: [3]}, outputs: {output: {shape: [2, 3], dtype: bool}}}
---
op: [Equal, Less]
doc: Compares element by element, with broadcasting.
inputs:
  input: {dtype: all}
  other: {dtype: all}
outputs:
  output: {shape: "broadcast(input.shape, other.shape)", dtype: bool}
---
op: EqualExt
extends: Equal
doc: Tells whether two tensors have the same shape and the same elements.
outputs:
  output: {shape: "(1,)"}
reference: none
---
op: IsClose
extends: Equal
doc: Tells where `abs(input - other) <= atol + rtol * abs(other)`, with broadcasting.
attrs:
  rtol: {type: float, default: 1.0e-5}
  atol: {type: float, default: 1.0e-8}
  equal_nan: {type: bool, default: false}
dtypes:
  T: [real, bool]
inputs:
  input: {dtype: T}
  other: {dtype: T}
---
op: LogicalXor
extends: Greater
doc: Tells where just one of two elements is true, with broadcasting.
---
op: [LogicalAnd, LogicalOr]
extends: Greater
rename: {input: x, other: y}
doc: Tells where both of two elements are true, or either, with broadcasting.
