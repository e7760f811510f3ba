op: ScalarEq
doc: Compares two numbers.
attrs:
  x: number
  y: number
outputs:
  output: {type: bool, value: x == y}
examples:
  - {attrs: {x: 2, y: 2.0}, outputs: {output: true}}
---
op: ScalarLt
extends: ScalarEq
outputs:
  output: {value: x < y}
---
op: ScalarLe
extends: ScalarEq
outputs:
  output: {value: x <= y}
---
op: ScalarGt
extends: ScalarEq
outputs:
  output: {value: x > y}
---
op: ScalarGe
extends: ScalarEq
outputs:
  output: {value: x >= y}
