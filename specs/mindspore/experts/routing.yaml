op: TopKRouter
doc: Gives each token a slot with each of its experts, and tells which token fills each slot.
attrs:
  capacity: {type: int, min: 0}
  expert_num: {type: int, min: 0}
  drop_type: {type: int, default: 0}
inputs:
  input: {shape: "(N, tokens, k)", dtype: index_type}
outputs:
  dispatch_index: (N, expert_num, capacity)
  combine_index: (N, tokens, k)
reference: none
examples:
  - inputs: {input: {shape: [2, 3, 4], dtype: int32}}
    attrs: {capacity: 5, expert_num: 6}
    outputs: {dispatch_index: [2, 6, 5], combine_index: [2, 3, 4]}
---
op: MoeGatingTopKSoftmax
doc: The k greatest elements of each token's softmax over the experts, with their experts and rows.
attrs:
  k: {type: int, min: 0, max: experts, default: 1}
inputs:
  x: {shape: "(*tokens, experts)", dtype: [float16, bfloat16, float32]}
  finished: {shape: "(*tokens)", dtype: all, optional: true}
require:
  - 1 <= len(tokens) <= 2
outputs:
  y: (*tokens, k)
  expert_idx: {shape: "(*tokens, k)", dtype: int32}
  row_idx: {shape: "(*tokens, k)", dtype: int32}
reference: none
---
op: MoeComputeExpertTokens
doc: Where each expert's tokens end, in a list that is sorted by expert.
attrs:
  num_expert: {type: int, min: 1}
inputs:
  sorted_experts: {shape: "(_)", dtype: int32}
outputs:
  expert_tokens: (num_expert,)
reference: none
sample:
  num_expert: [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 60, 64, 96, 128, 160, 256, 384, 512, 2048]
