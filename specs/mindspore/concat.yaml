op: Concat
doc: Joins tensors along an axis. Their other dims must agree, and their dtypes are promoted.
attrs:
  axis: {type: int, default: 0}
inputs:
  tensors: {variadic: true}
let:
  others: same(remove(x.shape, axis_index(axis, x.rank)) for x in tensors)
  first: tensors[0].dtype
cases:
  - when: all(x.dtype == first for x in tensors)
    let:
      T: first
    require:
      - check: T in numeric or T == bool
        message: tensors must hold numbers or truth values, not {T}
  - let:
      types: (x.dtype for x in tensors)
      T: promote(tensors)
    require:
      - check: all(t in mixable for t in types)
        message: the dtypes {types} have no common dtype
outputs:
  output:
    shape: insert(others, axis, sum(x.shape[axis] for x in tensors))
    dtype: T
ensure:
  - output.shape[axis] == sum(x.shape[axis] for x in tensors)
reference:
  wrong:
    - when: any(x.dtype != first for x in tensors)
      reason: The CPU kernel is chosen for one dtype, and nothing casts to it.
examples:
  - {inputs: {tensors: [[2, 3], [null, 4]]}, attrs: {axis: -1}, outputs: {output: [2, 7]}}
  - inputs: {tensors: [{shape: [2], dtype: int8}, {shape: [3], dtype: uint8}]}
    outputs: {output: {shape: [5], dtype: int16}}
  - {inputs: {tensors: [[2, 3], [2, 4]]}, error: must be the same}
