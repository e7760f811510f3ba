op: StackExt
doc: Stacks tensors of one shape along a new axis. Their dtypes are promoted.
attrs:
  dim: {type: int, default: 0, min: -len(dims) - 1, max: len(dims)}
inputs:
  tensors: {list: true, shape: (*dims)}
outputs:
  output: {shape: "insert(dims, dim, len(tensors))", dtype: promote(tensors)}
reference: none
examples:
  - {inputs: {tensors: [[2, null], [null, 3]]}, attrs: {dim: -1}, outputs: {output: [2, 3, 2]}}
---
op: SequenceConcat
doc: Joins the tensors of a tuple along an axis.
attrs:
  axis: {type: int, default: 0}
inputs:
  x: {list: true}
let:
  joined: mindspore.Concat(*x, axis=axis)
outputs:
  output: {shape: joined.shape, dtype: joined.dtype}
reference: none
