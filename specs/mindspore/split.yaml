op: Split
doc: Cuts a tensor into equal parts along an axis.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  output_num: {type: int, default: 1, min: 1}
inputs:
  input_x: {shape: (*dims), dtype: [numeric, bool]}
require:
  - check: dims[axis] % output_num == 0
    message: "{dims[axis]} does not divide into {output_num} equal parts"
outputs:
  output:
    shapes: fill(put(dims, axis, dims[axis] // output_num), output_num)
ensure:
  - sum(part.shape[axis] for part in output) == dims[axis]
examples:
  - inputs: {input_x: [2, 6]}
    attrs: {axis: -1, output_num: 3}
    outputs: {output: [[2, 2], [2, 2], [2, 2]]}
  - {inputs: {input_x: [5]}, attrs: {output_num: 2}, error: equal parts}
