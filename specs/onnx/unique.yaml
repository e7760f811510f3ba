op: Unique
since: 11
doc: Finds the distinct slices along an axis, or else the distinct elements.
attrs:
  axis: {type: int, optional: true, min: -len(dims), max: len(dims) - 1}
  sorted: {type: bool, default: true}
dtypes:
  T: [basic, bfloat16 since 28]
inputs:
  X: {shape: (*dims), dtype: T}
let:
  size: dims[axis] if given(axis) else prod(dims)
  count: same(unknown(min=min(size, 1), max=size), found)
cases:
  - when: max(size, numel(X)) <= 64 and all(v == v for v in X.value)
    doc: Few enough to compare each with each, and no NaN, which runtimes count differently.
    let:
      slices: groups_along(X, remove(range(len(dims)), axis) if given(axis) else ())
      found: sum(s not in slices[:i] for i, s in enumerate(slices))
  - let:
      found: unknown()
outputs:
  Y: put(dims, axis, count) if given(axis) else (count,)
  indices: {shape: (count), dtype: int64, optional: true}
  inverse_indices: {shape: (size), dtype: int64, optional: true}
  counts: {shape: (count), dtype: int64, optional: true}
ensure:
  - count <= size
reference:
  wrong:
    - {when: numel(X) == 0, error: crashed, reason: onnxruntime aborts on empty slices.}
examples:
  - inputs: {X: [2, 3]}
    output_count: 4
    outputs: {Y: [null], indices: [null], inverse_indices: [6], counts: [null]}
  - {inputs: {X: {value: [[1, 2], [3, 4], [1, 2]]}}, attrs: {axis: 0}, outputs: {Y: [2, 2]}}
