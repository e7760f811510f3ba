op: [Abs, Neg, Square]
doc: The magnitude, the negative or the square of each element.
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
examples:
  - {inputs: {input: {shape: [2, null], dtype: int8}}, outputs: {output: {shape: [2, null], dtype: int8}}}
---
op: Sign
extends: Abs
doc: Gives -1, 0 or 1 for each element, as it is below, at or above zero.
inputs:
  input: {dtype: [floats, complex, bool, int32, int64]}
