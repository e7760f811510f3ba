op: GroupedMatMul
since: 29
doc: Multiplies each of M rows by the S matrices that it picks out of G.
attrs:
  transB: {type: bool, default: false}
dtypes:
  T: [ieee, bfloat16]
inputs:
  input: {shape: "(M, K)", dtype: T}
  weights: {dtype: T}
  group_indices: {shape: "(M, S)", dtype: index_type, values: {min: 0, max: G - 1}}
  bias: {dtype: T, optional: true}
cases:
  - when: transB
    inputs: {weights: "(G, N, K)", bias: "(G, N)"}
  - inputs: {weights: "(G, K, N)", bias: "(G, N)"}
outputs:
  output: (M, S, N)
reference:
  lenient:
    - {rule: group_indices.value must be at least 0, reason: A negative index counts from the end.}
    - {when: numel(input) * numel(group_indices) == 0, reason: With no product nothing is read.}
examples:
  - inputs: {input: [5, 4], weights: [8, 6, 4], group_indices: [5, 2]}
    attrs: {transB: true}
    outputs: {output: [5, 2, 6]}
