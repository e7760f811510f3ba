op: Split
since: 2
doc: Cuts a tensor along an axis, into parts of the given sizes or else equal ones.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  split: {type: ints, optional: true, min: 0}
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  input: {shape: (*dims), dtype: T}
let:
  sizes: split if given(split) else fill(dims[axis] // output_count, output_count)
require:
  - output_count >= 1
  - check: len(sizes) >= 1
    message: there must be at least one part
  - check: sum(sizes) == dims[axis]
    message: parts of {sizes} do not add up to {dims[axis]}
outputs:
  outputs:
    shapes: (put(dims, axis, size) for size in sizes)
    values: >-
      ((at(input, put(i, axis, i[axis] + sum(sizes[:k]))) for i in indices(put(dims, axis, size)))
       for k, size in enumerate(sizes))
ensure:
  - sum(part.shape[axis] for part in outputs) == dims[axis]
examples:
  - {inputs: {input: [6, 2]}, output_count: 2, outputs: {outputs: [[3, 2], [3, 2]]}}
  - {inputs: {input: [6, 2]}, attrs: {split: [1, 4]}, error: do not add up}
---
# ONNX allows a negative axis from here on. Exporters wrote one earlier, and runtimes take it.
since: 11
---
since: 13
attrs:
  split: null
inputs:
  split: {shape: (_), dtype: int64, values: {min: 0}, optional: true}
let:
  sizes: split.value if given(split) else fill(dims[axis] // output_count, output_count)
examples:
  - inputs: {input: {value: [5, 6, 7]}, split: {value: [1, 2]}}
    outputs: {outputs: [{value: [5]}, {value: [6, 7]}]}
---
since: 18
attrs:
  num_outputs: {type: int, optional: true, min: 1}
let:
  sizes: null
cases:
  - when: given(num_outputs)
    doc: Only the last part may be smaller.
    let:
      part: ceil_div(dims[axis], num_outputs)
      sizes: (*fill(part, num_outputs - 1), dims[axis] - part * (num_outputs - 1))
    require:
      - check: not given(split)
        message: give either split or num_outputs, not both
      - check: part * (num_outputs - 1) <= dims[axis]
        message: "{dims[axis]} is too few for {num_outputs - 1} parts of {part} and a last one"
  - when: given(split)
    let:
      sizes: split.value
examples:
  - {inputs: {input: [7]}, attrs: {num_outputs: 3}, outputs: {outputs: [[3], [3], [1]]}}
  - {inputs: {input: [5]}, attrs: {num_outputs: 4}, error: too few}
