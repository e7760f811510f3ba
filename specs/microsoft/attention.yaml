op: Attention
doc: Projects the input to queries, keys and values, and attends with several heads.
attrs:
  num_heads: {type: int, min: 1}
  qkv_hidden_sizes: {type: ints, len: 3, min: 1, optional: true}
  unidirectional: {type: bool, default: false}
  past_present_share_buffer: {type: bool, default: false}
  do_rotary: {type: bool, default: false}
  rotary_embedding_dim: {type: int, optional: true}
  mask_filter_value: {type: float, optional: true}
  scale: {type: float, optional: true}
dtypes:
  T: [real]
inputs:
  input: {shape: "(B, S, features)", dtype: T}
  weights: {shape: "(features, width)", dtype: T}
  bias: {shape: (width), dtype: T, optional: true}
  mask_index: {dtype: int32, optional: true}
  past: {shape: "(2, B, num_heads, P, head_size)", dtype: T, optional: true}
  attention_bias: {dtype: T, optional: true}
  past_sequence_length: {dtype: int32, optional: true}
let:
  hidden: qkv_hidden_sizes if given(qkv_hidden_sizes) else fill(width // 3, 3)
  head_size: hidden[0] // num_heads
  cached: S if not given(past) else P if past_present_share_buffer else P + S
  total: >-
    past_sequence_length.value[0] + S
    if past_present_share_buffer and given(past) and given(past_sequence_length) else cached
require:
  - check: sum(hidden) == width and hidden[0] == hidden[1]
    message: "{width} columns do not split into queries, keys of the same width, and values"
  - check: all(h >= 1 and h % num_heads == 0 for h in hidden)
    message: "{hidden} is not divisible into {num_heads} heads"
  - not given(past) or hidden[1] == hidden[2]
  - not given(past) or output_count == 2
  - not given(past) or not past_present_share_buffer or given(past_sequence_length)
  - scalar_if_given(past_sequence_length)
  - check: not given(mask_index) or masks(mask_index.shape, B, S, total)
    message: the mask does not fit {B} sequences of {S} queries and {total} keys
  - adds_to_scores(attention_bias, B, num_heads, S, total)
outputs:
  output: (B, S, hidden[2])
  present: {shape: "(2, B, num_heads, cached, head_size)", optional: true}
examples:
  - inputs: {input: [2, 7, 8], weights: [8, 24], bias: [24], mask_index: [2]}
    attrs: {num_heads: 2}
    outputs: {output: [2, 7, 8]}
  - inputs: {input: [2, 1, 8], weights: [8, 24], bias: [24], past: [2, 2, 2, 6, 4]}
    attrs: {num_heads: 2}
    output_count: 2
    outputs: {output: [2, 1, 8], present: [2, 2, 2, 7, 4]}
