op: RemovePadding
doc: Packs the tokens of padded sequences end to end, and tells where each came from.
dtypes:
  T: [float16, float32]
inputs:
  input: {shape: "(B, S, H)", dtype: T}
  sequence_token_count: {shape: (B), dtype: int32}
outputs:
  output: (unknown(max=B * S), H)
  token_offset: {shape: "(B, S)", dtype: int32}
  cumulated_seq_len: {shape: (B + 1), dtype: int32}
  max_seq_len: {shape: (1), dtype: int32}
reference: none
examples:
  - inputs: {input: [2, 7, 8], sequence_token_count: [2]}
    outputs: {output: [null, 8], token_offset: [2, 7], cumulated_seq_len: [3], max_seq_len: [1]}
---
op: RestorePadding
doc: Puts packed tokens back in their padded sequences.
dtypes:
  T: [float16, float32]
inputs:
  input: {shape: "(_, H)", dtype: T}
  token_offset: {shape: "(B, S)", dtype: int32}
outputs:
  output: (B, S, H)
reference: {onnxruntime: "*", kernel: kernels:inference}
examples:
  - {inputs: {input: [11, 8], token_offset: [2, 7]}, outputs: {output: [2, 7, 8]}}
---
op: PackedAttention
doc: Attention on sequences that are packed end to end.
attrs:
  num_heads: {type: int, min: 1}
  qkv_hidden_sizes: {type: ints, len: 3, min: 1, optional: true}
  scale: {type: float, optional: true}
dtypes:
  T: [float16, float32]
inputs:
  input: {shape: "(tokens, features)", dtype: T}
  weights: {shape: "(features, width)", dtype: T}
  bias: {shape: (width), dtype: T}
  token_offset: {shape: "(B, S)", dtype: int32}
  cumulative_sequence_length: {shape: (B + 1), dtype: int32}
  attention_bias: {shape: "(_, _, S, S)", dtype: T, optional: true}
let:
  hidden: qkv_hidden_sizes if given(qkv_hidden_sizes) else fill(width // 3, 3)
require:
  - check: sum(hidden) == width
    message: "{width} columns do not split into queries, keys and values of {hidden}"
outputs:
  output: (tokens, hidden[2])
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs:
      {input: [11, 8], weights: [8, 24], bias: [24], token_offset: [2, 7],
       cumulative_sequence_length: [3]}
    attrs: {num_heads: 2}
    outputs: {output: [11, 8]}
---
op: PackedMultiHeadAttention
doc: MultiHeadAttention on sequences that are packed end to end.
attrs:
  num_heads: {type: int, min: 1}
  mask_filter_value: {type: float, optional: true}
  scale: {type: float, optional: true}
dtypes:
  T: [float16, float32]
inputs:
  query: {dtype: T}
  key: {shape: "(tokens, num_heads * D)", dtype: T, optional: true}
  value: {dtype: T, optional: true}
  bias: {shape: (num_heads * (2 * D + Dv)), dtype: T, optional: true}
  token_offset: {shape: "(B, S)", dtype: int32}
  cumulative_sequence_length: {shape: (B + 1), dtype: int32}
  attention_bias: {shape: "(_, _, S, S)", dtype: T, optional: true}
cases:
  - when: given(value)
    inputs: {query: "(tokens, num_heads * D)", value: "(tokens, num_heads * Dv)"}
  - doc: The query holds the keys and the values too.
    inputs: {query: "(tokens, num_heads, 3, D)"}
    let: {Dv: D}
require:
  - given(key) == given(value)
outputs:
  output: (tokens, num_heads * Dv)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs: {query: [11, 2, 3, 4], token_offset: [2, 7], cumulative_sequence_length: [3]}
    attrs: {num_heads: 2}
    outputs: {output: [11, 8]}
