op: FloorDiv
doc: Divides and rounds down. The tensors broadcast, and are cast to a common dtype.
inputs:
  input: {dtype: all}
  other: {dtype: all}
let:
  T: promote(input, other)
require:
  - check: T in mixable or input.dtype != int64 and other.dtype != int64
    message: a Python integer does not mix with a tensor of {T}
outputs:
  output: {shape: "broadcast(input.shape, other.shape)", dtype: T}
examples:
  - inputs: {input: {shape: [2, 1], dtype: int8}, other: {shape: [3], dtype: uint8}}
    outputs: {output: {shape: [2, 3], dtype: int16}}
---
op: Sub
extends: FloorDiv
doc: Subtracts element by element, with broadcasting.
require:
  - ...
  - check: T != bool
    message: the operands cannot both be truth values
---
op: [AddExt, SubExt]
extends: FloorDiv
doc: Adds or subtracts `alpha * other`, with broadcasting.
attrs:
  alpha: {type: number, default: 1}
require:
  - ...
  - check: promote(alpha) != bool or T == bool
    message: alpha is a truth value, but the operands are {T}
  - check: promote(alpha) != float32 or T not in integer
    message: alpha is a float, but the operands are {T}
---
op: Mul
doc: Multiplies element by element, with broadcasting.
inputs:
  input: {dtype: all}
  other: {dtype: all}
let:
  kinds: >-
    (0 if d == bool else 1 if d in integer else 2 if d in floats else 3
     for d in (input.dtype, other.dtype))
cases:
  - when: input.rank > 0 and other.rank == 0
    doc: A scalar sets the dtype only if it is of a higher kind.
    let:
      T: other.dtype if kinds[1] > kinds[0] else input.dtype
  - when: input.rank == 0 and other.rank > 0
    let:
      T: input.dtype if kinds[0] > kinds[1] else other.dtype
  - let:
      T: promote(input.dtype, other.dtype)
    require:
      - check: T in mixable or input.dtype == other.dtype
        message: a tensor of {T} mixes with no other dtype
outputs:
  output: {shape: "broadcast(input.shape, other.shape)", dtype: T}
examples:
  - inputs: {input: {shape: [2], dtype: float16}, other: {shape: [], dtype: float32}}
    outputs: {output: {shape: [2], dtype: float16}}
  - inputs: {input: {shape: [2], dtype: float16}, other: {shape: [1], dtype: float32}}
    outputs: {output: {shape: [2], dtype: float32}}
---
op: Pow
extends: FloorDiv
rename: {other: exponent, output: y}
doc: Raises each element to a power, with broadcasting.
---
op: Gcd
extends: FloorDiv
doc: The greatest common divisor of each pair of elements, with broadcasting.
require:
  - T in (int16, int32, int64)
---
op: Maximum
extends: FloorDiv
doc: The greater of each pair of elements, with broadcasting.
reference:
  wrong:
    - {error: dimension of output must not be 0, reason: The CPU kernel does not broadcast to an empty result.}
---
op: Minimum
extends: Maximum
doc: The lesser of each pair of elements, with broadcasting.
require:
  - ...
  - check: T not in complex
    message: complex numbers have no order
