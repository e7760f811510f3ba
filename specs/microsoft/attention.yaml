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
  past_sequence_length: {dtype: int32, values: {min: 0}, optional: true}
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
  - not (unidirectional and given(mask_index) and mask_index.rank == 4)
  - not (given(past) and given(attention_bias))
outputs:
  output: (B, S, hidden[2])
  present: {shape: "(2, B, num_heads, cached, hidden[2] // num_heads)", optional: true}
reference:
  wrong:
    - {when: numel(input) == 0, error: crashed, reason: It crashes on an empty input.}
    - when: past_present_share_buffer and given(past)
      reason: Only the kernel for CUDA shares the buffer.
    - when: output_count == 2 and hidden[1] > hidden[2]
      reason: It sizes the cache for the values, and writes wider keys past its end.
  lenient:
    - rule: past_sequence_length
      when: not (past_present_share_buffer and given(past))
      reason: It is not read.
    - {rule: but it is (), reason: An empty list stands for none.}
sample:
  past_sequence_length.rank: [0, 1]
examples:
  - inputs: {input: [2, 7, 8], weights: [8, 24], bias: [24], mask_index: [2]}
    attrs: {num_heads: 2}
    outputs: {output: [2, 7, 8]}
  - inputs: {input: [2, 1, 8], weights: [8, 24], bias: [24], past: [2, 2, 2, 6, 4]}
    attrs: {num_heads: 2}
    output_count: 2
    outputs: {output: [2, 1, 8], present: [2, 2, 2, 7, 4]}
---
op: QAttention
extends: Attention
doc: Attention whose input and weights are quantized.
rename: {weights: weight}
attrs: {qkv_hidden_sizes: null, rotary_embedding_dim: null}
dtypes: {T: [float16, float32], T1: [byte], T2: [byte]}
inputs:
  input: {dtype: T1}
  weight: {shape: "(features, 3 * num_heads * head_size)", dtype: T2}
  bias: {shape: (3 * num_heads * head_size), optional: false}
  input_scale: {dtype: T}
  weight_scale: {dtype: T}
  mask_index: {}
  input_zero_point: {dtype: T1, optional: true}
  weight_zero_point: {dtype: T2, optional: true}
  past: {}
  attention_bias: null
  past_sequence_length: null
let:
  hidden: fill(num_heads * head_size, 3)
  head_size: null
  cached: P + S if given(past) else S
  total: cached
require:
  - head_size >= 1
  - not given(past) or output_count == 2
  - per_tensor(input_scale, input_zero_point)
  - per_channel(weight_scale, sum(hidden))
  - per_channel(weight_zero_point, sum(hidden))
  - check: not given(mask_index) or masks(mask_index.shape, B, S, total)
    message: the mask does not fit {B} sequences of {S} queries and {total} keys
  - not (unidirectional and given(mask_index) and mask_index.rank == 4)
  - not (past_present_share_buffer and given(past))
outputs:
  output: {dtype: T}
  present: {dtype: T}
reference:
  wrong:
    - {when: numel(input) == 0, error: crashed, reason: It crashes on an empty input.}
  lenient: null
sample: null
examples:
  - inputs: {input: [2, 7, 8], weight: [8, 24], bias: [24], input_scale: [], weight_scale: [24]}
    attrs: {num_heads: 2}
    outputs: {output: [2, 7, 8]}
---
op: DecoderMaskedSelfAttention
doc: Attention for one new token of each beam, on a cache that is written in place.
attrs:
  num_heads: {type: int, min: 1}
  past_present_share_buffer: {type: bool, default: false}
  do_rotary: {type: bool, default: false}
  mask_filter_value: {type: float, optional: true}
  scale: {type: float, optional: true}
dtypes:
  T: [float16, float32]
inputs:
  input: {shape: "(B, 1, features)", dtype: T}
  weights: {shape: "(features, width)", dtype: T}
  bias: {shape: (width), dtype: T}
  mask_index: {shape: "(B, _)", dtype: int32, optional: true}
  past: {shape: "(2, B, num_heads, P, D)", dtype: T}
  attention_bias: {shape: "(_, _, 1, _)", dtype: T, optional: true}
  past_sequence_length: {dtype: int32}
  beam_width: {dtype: int32, optional: true}
  cache_indirection: {shape: "(_, _, P)", dtype: int32, optional: true}
let:
  D: width // (3 * num_heads)
require:
  - check: width % (3 * num_heads) == 0
    message: "{width} columns do not split into queries, keys and values of {num_heads} heads"
  - past_present_share_buffer
outputs:
  output: (B, 1, num_heads * D)
  present: past.shape
reference:
  onnxruntime: "*"
  kernel: kernels:cache_in_place
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs:
      {input: [2, 1, 8], weights: [8, 24], bias: [24], past: [2, 2, 2, 64, 4],
       past_sequence_length: [1]}
    attrs: {num_heads: 2, past_present_share_buffer: true}
    outputs: {output: [2, 1, 8], present: [2, 2, 2, 64, 4]}
