op: Compress
since: 9
doc: Keeps the slices along an axis, or else the elements, that a condition marks.
attrs:
  axis: {type: int, optional: true, min: -len(dims), max: len(dims) - 1}
dtypes:
  T: [basic, bfloat16 since 28]
inputs:
  input: {shape: (*dims), dtype: T}
  condition: {shape: (n), dtype: bool}
let:
  size: dims[axis] if given(axis) else prod(dims)
  kept: same(unknown(max=min(n, size)), sum(condition.value))
require:
  - len(dims) >= 1
  - check: all(i < size for i, marked in enumerate(condition.value) if marked)
    message: the condition marks a position past the {size} that there are
outputs:
  output:
    shape: put(dims, axis, kept) if given(axis) else (kept,)
    value: >-
      (input.value[i] for i, marked in enumerate(condition.value) if marked)
      if output.rank == 1 else None
ensure:
  - kept <= size
reference:
  lenient:
    - {rule: len(dims) >= 1, reason: Before opset 11 a scalar passes for a vector.}
    - {rule: marks a position past, when: numel(input) == 0, reason: Nothing is looked up.}
examples:
  - {inputs: {input: [3, 2], condition: [3]}, attrs: {axis: 0}, outputs: {output: [null, 2]}}
  - inputs: {input: {value: [[5, 6], [7, 8]]}, condition: {value: [true, false, true]}}
    outputs: {output: {value: [5, 7]}}
