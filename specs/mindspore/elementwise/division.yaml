op: Div
extends: mindspore.Mul
doc: Divides element by element, with broadcasting. Integers give float32.
let:
  quotient: T if max(kinds) >= 2 else float32
outputs:
  output: {dtype: quotient}
examples:
  - inputs: {input: {shape: [2, 1], dtype: int32}, other: {shape: [3], dtype: int32}}
    outputs: {output: {shape: [2, 3], dtype: float32}}
---
op: DivMod
extends: Div
doc: Divides element by element, and may round the quotient. Then integers stay integers.
attrs:
  rounding_mode: {type: str, choices: {trunc: 1, floor: 2}, optional: true}
outputs:
  output: {dtype: T if given(rounding_mode) else quotient}
reference: none
---
op: [FmodTensor, RemainderTensorTensor]
extends: mindspore.FloorDiv
doc: What a division leaves over. Fmod keeps the dividend's sign, and Remainder the divisor's.
require:
  - check: T in mixable or input.dtype == other.dtype
    message: a tensor of {T} mixes with no other dtype
reference: none
---
op: RealDiv
extends: mindspore.Sub
rename: {input: x, other: y}
doc: Divides element by element in the operands' common dtype, with broadcasting.
---
op: FloorMod
extends: mindspore.FloorDiv
rename: {input: x, other: y}
doc: What a division that rounds down leaves over, with broadcasting.
require:
  - T in mixable
  - x.rank <= 7
  - y.rank <= 7
