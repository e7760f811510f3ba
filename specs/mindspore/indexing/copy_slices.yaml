op: TensorCopySlices
doc: A copy of `x` in which `value` replaces a block that is contiguous in memory.
dtypes:
  T: [all]
inputs:
  x: {shape: (*dims), dtype: T}
  value: {dtype: T}
  begin: {type: ints, shape: (n), dtype: int64}
  end: {type: ints, shape: (n), dtype: int64}
  strides: {type: ints, shape: (n), dtype: int64, values: {min: 1, max: 1}}
let:
  block: >-
    (*(slice_length(d, b, e, 1, False, False) for d, b, e in zip(dims[:n], begin.value, end.value)),
     *dims[n:])
require:
  - len(dims) >= max(n, 1)
  - check: 0 not in block
    message: the block {block} is empty
  - check: all(block[i] == 1 or block[i + 1:] == dims[i + 1:] for i in range(n))
    message: a block of {block} is not contiguous in {dims}
  - check: numel(value) == numel(block)
    message: the value {value.shape} does not fill a block of {block}
outputs:
  output: dims
reference:
  wrong:
    - when: any(b < -d for d, b in zip(dims[:n], begin.value))
      reason: The CPU kernel does not clamp a start before the first element.
  lenient:
    - {rule: is empty, reason: The CPU kernel does not clamp a block that lies past the end.}
    - rule: does not fill
      reason: The CPU kernel copies a block's worth of bytes, whatever the value holds.
examples:
  - inputs: {x: [4, 5], value: [2, 5]}
    attrs: {begin: [1], end: [3], strides: [1]}
    outputs: {output: [4, 5]}
