op: Muls
doc: Multiplies each element by one number, which sets the dtype only if it is of a higher kind.
attrs:
  other: number
inputs:
  input: {dtype: all}
let:
  # The promotion table does not mix the wide unsigned integers with floats, but these ops do.
  T: promote(int64 if input.dtype in unsigned and promote(other) == float32 else input.dtype, other)
outputs:
  output: {shape: input.shape, dtype: T}
reference: none
examples:
  - {inputs: {input: {shape: [3], dtype: int8}}, attrs: {other: 2}, outputs: {output: {shape: [3], dtype: int8}}}
  - {inputs: {input: {shape: [3], dtype: uint32}}, attrs: {other: 0.5}, outputs: {output: {shape: [3], dtype: float32}}}
---
op: SubScalar
extends: Muls
doc: Subtracts the number `alpha * other` from each element.
attrs:
  alpha: {type: number, default: 1}
require:
  - check: promote(alpha) != float32 or promote(other) == float32 or T in floats
    message: alpha is a float, but neither operand is
---
op: AddScalar
extends: SubScalar
doc: Adds the number `alpha * other` to each element.
require:
  - check: promote(alpha) != float32 or input.dtype in floats
    message: alpha is a float, but the input is {input.dtype}
  - check: promote(alpha) != bool or input.dtype == bool
    message: alpha is a truth value, but the input is {input.dtype}
---
op: Divs
extends: Muls
doc: Divides each element by one number. Integers give float32.
let:
  quotient: T if T in floats or T in complex else float32
outputs:
  output: {dtype: quotient}
---
op: DivMods
extends: Divs
doc: Divides each element by one number, and may round the quotient. Then integers stay integers.
attrs:
  rounding_mode: {type: str, choices: {trunc: 1, floor: 2}, optional: true}
outputs:
  output: {dtype: T if given(rounding_mode) else quotient}
---
op: [FloorDivScalar, FmodScalar]
extends: Muls
doc: Divides each element by one number, and gives the quotient rounded down, or what is left over.
outputs:
  output: {dtype: int64 if T == bool else T}
---
op: RemainderTensorScalar
extends: Muls
doc: What is left of each element after a division by one number that rounds down.
inputs:
  input: {dtype: [real, unsigned, bool]}
outputs:
  output: {dtype: T if T in floats else input.dtype}
---
op: RemainderScalarTensor
doc: What is left of one number after a division by each element that rounds down.
signature: [input, other]
attrs:
  input: number
inputs:
  other: {dtype: mixable}
outputs:
  # Here the number counts as much as a tensor does.
  output: {shape: other.shape, dtype: "promote(promote(input), other)"}
reference: none
---
op: PowTensorScalar
extends: Muls
rename: {other: exponent, output: y}
doc: Raises each element to one power.
inputs:
  input: {dtype: [real, bool]}
let:
  T: promote(input, exponent)
require:
  - check: T != bool
    message: the operands cannot both be truth values
  - check: input.dtype not in integer or T not in integer or exponent >= 0
    message: an integer cannot be raised to the negative power {exponent}
---
op: PowScalarTensor
extends: PowTensorScalar
rename: {input: exponent, exponent: input}
doc: Raises one number to the power of each element.
signature: [input, exponent]
require:
  - check: T != bool
    message: the operands cannot both be truth values
---
op: XLogYScalarOther
doc: "`input * log(other)` for one number `other`, and 0 where the input is 0."
attrs:
  other: number
inputs:
  input: {dtype: [real, unsigned, bool]}
outputs:
  out: {shape: input.shape, dtype: input.dtype if input.dtype in floats else float32}
reference: none
---
op: XLogYScalarSelf
extends: XLogYScalarOther
rename: {input: other, other: input}
doc: "`input * log(other)` for one number `input`."
signature: [input, other]
