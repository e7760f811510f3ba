op: Concat
since: 4
doc: Joins tensors along an axis. Their other dims must agree.
attrs:
  axis: int
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  inputs: {dtype: T, variadic: true}
let:
  others: same(remove(x.shape, axis_index(axis, x.rank)) for x in inputs)
outputs:
  concat_result:
    shape: insert(others, axis, sum(x.shape[axis] for x in inputs))
    value: >-
      (v for x in inputs for v in x.value) if axis == 0 else
      (v for i in range(prod(concat_result.shape[:axis])) for x in inputs
       for v in x.value[i * prod(x.shape[axis:]):(i + 1) * prod(x.shape[axis:])])
ensure:
  - concat_result.shape[axis] == sum(x.shape[axis] for x in inputs)
examples:
  - {inputs: {inputs: [[2, 3], [null, 4]]}, attrs: {axis: -1}, outputs: {concat_result: [2, 7]}}
  - inputs: {inputs: [{value: [[1], [2]]}, {value: [[3, 4], [5, 6]]}]}
    attrs: {axis: 1}
    outputs: {concat_result: {value: [[1, 3, 4], [2, 5, 6]]}}
  - {inputs: {inputs: [[2, 3], [2, 4]]}, attrs: {axis: 0}, error: must be the same}
