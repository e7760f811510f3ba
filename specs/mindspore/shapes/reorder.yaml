op: ReverseV2
doc: Reverses the order of the elements along the listed axes.
attrs:
  axis: {type: ints, min: -len(dims), max: len(dims) - 1}
inputs:
  input: {shape: (*dims), dtype: all}
require:
  - 1 <= len(dims) <= 8
  - check: are_distinct_axes(axis, dims)
    message: "{axis} lists an axis twice"
outputs:
  output: dims
reference:
  wrong:
    - {when: 0 in dims, reason: The CPU kernel divides by zero on an empty input.}
---
op: Roll
doc: Shifts the elements round along the listed axes, or else through the flattened tensor.
attrs:
  shifts: {type: ints, repeat: 1}
  dims: {type: ints, repeat: 1, optional: true, min: first_axis(input.shape), max: last_axis(input.shape)}
inputs:
  input: {dtype: all}
require:
  - len(shifts) >= 1
  - check: len(shifts) == (len(dims) if given(dims) else 1)
    message: there must be one shift for each axis, not {len(shifts)}
outputs:
  output: input.shape
reference: none
examples:
  - {inputs: {input: [2, 3]}, attrs: {shifts: [1, 2], dims: [0, 1]}, outputs: {output: [2, 3]}}
