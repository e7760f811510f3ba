op: RegexFullMatch
since: 20
doc: Whether the whole of each string matches a regular expression.
attrs:
  pattern: {type: str, optional: true}
inputs:
  X: {dtype: string}
require:
  - given(pattern)
outputs:
  Y: {shape: X.shape, dtype: bool}
examples:
  - {inputs: {X: [2, 2]}, attrs: {pattern: a+}, outputs: {Y: {shape: [2, 2], dtype: bool}}}
