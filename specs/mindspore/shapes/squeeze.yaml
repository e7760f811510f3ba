op: ExpandDims
doc: Adds a dim of 1, at an axis of the output.
inputs:
  input_x: {shape: (*dims), dtype: all}
  axis: {type: int, shape: (), dtype: index_type, values: {min: -len(dims) - 1, max: len(dims)}}
outputs:
  output: insert(dims, axis.value[0], 1)
ensure:
  - numel(output) == numel(dims)
reference:
  lenient:
    - rule: its rank must be 0
      when: numel(axis) == 1 and axis.rank > 0
      reason: Any tensor of one element passes for a number.
examples:
  - {inputs: {input_x: [2, null]}, attrs: {axis: -1}, outputs: {output: [2, null, 1]}}
---
op: ExpandDimsView
extends: ExpandDims
rename: {input_x: input, axis: dim}
---
op: Squeeze
doc: Removes the dims of 1 among the listed axes, or among all if none is listed.
attrs:
  axis: {type: ints, repeat: 1, default: [], min: first_axis(dims), max: last_axis(dims)}
inputs:
  input: {shape: (*dims), dtype: all}
outputs:
  output: >-
    (d for i, d in enumerate(dims)
     if d != 1 or len(axis) > 0 and i not in axis and i - len(dims) not in axis)
ensure:
  - numel(output) == numel(dims)
reference:
  lenient:
    - {rule: each item of axis, when: input.rank == 0, reason: It gives a scalar back unread.}
examples:
  - {inputs: {input: [1, 2, 1]}, outputs: {output: [2]}}
  - {inputs: {input: [null, 2, 1]}, attrs: {axis: [1, -1]}, outputs: {output: [null, 2]}}
