op: Transpose
doc: Permutes the dims, by default into reverse order.
attrs:
  perm: {type: ints, optional: true, len: len(dims), min: 0, max: len(dims) - 1}
dtypes:
  T: [arranged]
inputs:
  data: {shape: (*dims), dtype: T}
let:
  order: perm if given(perm) else reversed(range(len(dims)))
require:
  - check: distinct(order)
    message: perm {order} names an axis twice
outputs:
  transposed:
    shape: (dims[a] for a in order)
    value: (at(data, put(i, order, i)) for i in indices(transposed.shape))
    value_range: value_range(data)[:2]
ensure:
  - sorted(transposed.shape) == sorted(dims)
examples:
  - {inputs: {data: [2, 3, 4]}, attrs: {perm: [1, 2, 0]}, outputs: {transposed: [3, 4, 2]}}
  - {inputs: {data: {value: [[1, 2], [3, 4]]}}, outputs: {transposed: {value: [[1, 3], [2, 4]]}}}
