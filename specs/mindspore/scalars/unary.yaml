op: ScalarUadd
doc: Gives a number back as it is.
attrs:
  x: number
outputs:
  output: {type: number, value: x}
examples:
  - {attrs: {x: 2}, outputs: {output: 2}}
---
op: ScalarUsub
extends: ScalarUadd
doc: Negates a number.
outputs:
  output: {value: -x}
---
op: ScalarLog
extends: ScalarUadd
doc: The natural logarithm of a number.
require:
  - x > 0
outputs:
  output: {type: float, value: unknown()}
---
op: ScalarBool
extends: ScalarUadd
doc: Tells whether a number is other than zero.
outputs:
  output: {type: bool, value: x != 0}
---
op: BoolNot
extends: ScalarBool
doc: Tells whether a number is zero, or false.
outputs:
  output: {value: x == 0}
reference: {mindspore: "*", kernel: scalar_kernels:bool_not}
