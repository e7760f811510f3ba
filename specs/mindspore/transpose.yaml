op: Transpose
doc: Puts the axes in the order that `dims` lists.
inputs:
  input: (*sizes)
  dims: {type: ints, shape: "(len(sizes),)", dtype: index_type}
let:
  order: axis_index(dims.value, len(sizes))
require:
  - check: distinct(order)
    message: "{dims.value} lists an axis twice"
outputs:
  output: (sizes[axis] for axis in order)
ensure:
  - sorted(output.shape) == sorted(sizes)
examples:
  - {inputs: {input: [2, 3, 4], dims: {value: [-1, 0, 1]}}, outputs: {output: [4, 2, 3]}}
  - {inputs: {input: [2, 3], dims: {value: [1, -1]}}, error: twice}
