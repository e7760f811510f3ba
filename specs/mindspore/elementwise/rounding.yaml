op: [Floor, Trunc]
doc: Rounds each element to a whole number, downward or toward zero.
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, null]}, outputs: {output: [2, null]}}
---
op: Ceil
extends: Floor
doc: Rounds each element up to a whole number.
inputs:
  input: {dtype: floats}
require:
  - input.rank <= 8
---
op: Round
extends: Floor
doc: Rounds each element to some decimal places. A half goes to the even digit.
attrs:
  decimals: {type: int, default: 0}
reference:
  wrong:
    - {when: decimals != 0, reason: The CPU kernel rounds only to whole numbers.}
    - {error: KernelMod Init Failed, reason: It has no code for some integer dtypes.}
---
op: Frac
extends: Floor
doc: What is left of each element without its whole part.
reference: none
---
op: NanToNum
extends: Floor
doc: Puts numbers in place of NaN and of the two infinities.
attrs:
  nan: {type: float, optional: true}
  posinf: {type: float, optional: true}
  neginf: {type: float, optional: true}
reference:
  wrong:
    - {when: input.dtype == float64, reason: Eager mode does not take float64.}
