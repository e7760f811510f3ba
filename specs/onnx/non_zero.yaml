op: NonZero
since: 9
doc: Lists the indices of the elements that are not zero, one column for each.
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  X: {dtype: T}
outputs:
  Y:
    shape: (X.rank, same(unknown(max=numel(X)), sum(v != 0 for v in X.value)))
    dtype: int64
    value: (i[a] for a in range(X.rank) for i in indices(X.shape) if at(X, i) != 0)
ensure:
  - Y.shape[1] <= numel(X)
examples:
  - {inputs: {X: [4, 5]}, outputs: {Y: [2, null]}}
  - {inputs: {X: {value: [[7, 0], [8, 9]]}}, outputs: {Y: {value: [[0, 1, 1], [0, 0, 1]]}}}
