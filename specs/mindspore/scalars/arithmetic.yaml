op: ScalarAdd
doc: Adds two numbers.
attrs:
  x: number
  y: number
outputs:
  output: {type: number, value: x + y}
examples:
  - {attrs: {x: 2, y: 3}, outputs: {output: 5}}
---
op: ScalarSub
extends: ScalarAdd
doc: Subtracts one number from another.
outputs:
  output: {value: x - y}
---
op: ScalarMul
extends: ScalarAdd
doc: Multiplies two numbers.
outputs:
  output: {value: x * y}
---
op: ScalarMax
extends: ScalarAdd
doc: The greater of two numbers.
outputs:
  output: {value: "cast(max(x, y), float64 if promote(x, y) == float32 else int64)"}
reference:
  wrong:
    - {when: "promote(x) != promote(y) or promote(x) == bool", reason: "Eager mode leaves it to Python, where the result keeps its own kind."}
---
op: ScalarMin
extends: ScalarMax
doc: The lesser of two numbers.
outputs:
  output: {value: "cast(min(x, y), float64 if promote(x, y) == float32 else int64)"}
---
op: ScalarPow
extends: ScalarAdd
doc: Raises a number to a power.
require:
  - check: y >= 0 or promote(x, y) == float32 and x != 0
    message: "{x} cannot be raised to the negative power {y}"
  - check: x >= 0 or y == floor(y)
    message: a negative number has only whole powers
outputs:
  output: {value: x ** y}
reference:
  wrong:
    - when: promote(x, y) == int64 and abs(x) ** y >= 2 ** 63
      reason: Eager mode leaves it to Python, whose integers go past int64.
  lenient:
    - {rule: negative power, reason: "A graph takes the power of two integers for an integer, and eager mode gives a float."}
    - {rule: only whole powers, reason: Eager mode gives a complex number.}
---
op: ScalarFloorDiv
extends: ScalarAdd
doc: Divides one number by another, and rounds down.
require:
  - check: y != 0
    message: the divisor is zero
outputs:
  output: {value: x // y}
---
op: ScalarMod
extends: ScalarFloorDiv
doc: What a division that rounds down leaves over.
outputs:
  output: {value: x % y}
---
op: ScalarDiv
extends: ScalarFloorDiv
doc: Divides one number by another, which gives a float.
outputs:
  output: {type: float, value: x / y}
