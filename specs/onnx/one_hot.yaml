op: OneHot
since: 9
doc: Adds an axis of classes, along which each index is marked.
attrs:
  axis: {type: int, default: -1, min: -indices.rank - 1, max: indices.rank}
dtypes:
  T1: [numeric]
  T2: [numeric]
  T3: [basic, bfloat16 since 28]
inputs:
  indices: {dtype: T1}
  depth: {dtype: T2, values: {min: 1}}
  values: {shape: (2), dtype: T3, doc: "The element for off, then the one for on."}
require:
  - is_scalar(depth)
outputs:
  output:
    shape: insert(indices.shape, axis, int(depth.value[0]))
    dtype: T3
reference:
  # The evaluator rounds a fractional depth up, where the text truncates it.
  onnxruntime: "*"
  kernel: kernels:runtime
  wrong:
    - {when: indices.rank == 0, reason: onnxruntime wants indices of rank 1 or more.}
examples:
  - inputs: {indices: [2, 3], depth: {value: 10}, values: [2]}
    attrs: {axis: 1}
    outputs: {output: [2, 10, 3]}
