op: [IsInf, LogicalNot]
doc: Tells which elements are infinite, or which are zero.
inputs:
  input: {dtype: all}
outputs:
  output: {shape: input.shape, dtype: bool}
examples:
  - {inputs: {input: {shape: [2, 3], dtype: float16}}, outputs: {output: {shape: [2, 3], dtype: bool}}}
---
op: IsNegInf
extends: IsInf
doc: Tells which elements are minus infinity.
reference: none
---
op: IsFinite
extends: IsInf
doc: Tells which elements are neither infinite nor NaN.
inputs:
  input: {dtype: [real, unsigned, bool]}
---
op: [EqScalar, NeScalar, LessScalar, GreaterEqualScalar]
extends: IsInf
doc: Compares each element with one number.
attrs:
  other: number
reference: none
