op: ReduceSum
doc: Sums over the listed axes, or over all of them if none is listed.
attrs:
  keep_dims: {type: bool, default: false}
  skip_mode: {type: bool, default: false, doc: "With no axis listed, nothing is summed."}
inputs:
  x: (*dims)
  axis: {type: ints, dtype: index_type, optional: true}
let:
  listed: axis.value if given(axis) else ()
require:
  - check: not given(axis) or axis.rank <= 1
    message: axis must be a number or a list of numbers
cases:
  - when: len(listed) == 0
    let:
      out: dims if skip_mode else fill(1, len(dims)) if keep_dims else ()
  - when: len(dims) == 0
    doc: A scalar counts as having one axis.
    let:
      out: ()
    require:
      - check: len(listed) == 1 and listed[0] in (0, -1)
        message: a scalar has only the axis 0, so {listed} is out of range or names it twice
  - let:
      summed: axis_index(listed, len(dims))
      out: put(dims, summed, 1) if keep_dims else remove(dims, summed)
outputs:
  output: out
reference: {mindspore: "*", kernel: kernels:reduce_sum}
examples:
  - {inputs: {x: [2, 3, 4], axis: {value: [0, -1]}}, outputs: {output: [3]}}
  - {inputs: {x: [2, 3, 4]}, attrs: {keep_dims: true}, outputs: {output: [1, 1, 1]}}
  - {inputs: {x: [2, 3, 4]}, attrs: {skip_mode: true}, outputs: {output: [2, 3, 4]}}
