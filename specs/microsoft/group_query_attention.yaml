op: GroupQueryAttention
doc: Attention in which a group of query heads shares one head of keys and values, with a cache.
attrs:
  num_heads: {type: int, min: 1}
  kv_num_heads: {type: int, min: 1}
  causal: {type: bool, default: true}
  local_window_size: {type: int, default: -1}
  sliding_window_cache: {type: bool, default: false, doc: The cache holds only the window.}
  do_rotary: {type: bool, default: false}
  rotary_interleaved: {type: bool, default: false}
  scale: {type: float, optional: true}
  softcap: {type: float, optional: true}
  smooth_softmax: {type: int, default: -1}
  qk_output: {type: int, choices: [0, 1, 2], default: 0}
  qk_norm_epsilon: {type: float, default: 1.0e-6}
  q_norm_epsilon: {type: float, optional: true}
  k_norm_epsilon: {type: float, optional: true}
  k_quant_type: {type: str, choices: [NONE, PER_TENSOR, PER_CHANNEL], default: NONE}
  v_quant_type: {type: str, choices: [NONE, PER_TENSOR, PER_CHANNEL], default: NONE}
  kv_cache_bit_width: {type: int, choices: [0, 4, 8], optional: true}
dtypes:
  T: [real]
  T_CACHE: [real, byte, float8_e4m3fn]
inputs:
  query: {dtype: T}
  key: {dtype: T, optional: true}
  value: {dtype: T, optional: true}
  past_key: {shape: "(B, kv_num_heads, P, stored)", dtype: T_CACHE, optional: true}
  past_value: {shape: "(B, kv_num_heads, P, stored)", dtype: T_CACHE, optional: true}
  seqlens_k: {dtype: int32, doc: "The length of each sequence, less 1."}
  total_sequence_length: {dtype: int32, values: {min: 1}}
  cos_cache: {shape: "(_, rotated)", dtype: T, optional: true}
  sin_cache: {shape: "(_, rotated)", dtype: T, optional: true}
  position_ids: {shape: "(B, _)", dtype: int64, optional: true}
  attention_bias: {shape: "(bias_batch, bias_heads, S, _)", dtype: T, optional: true}
  head_sink: {shape: (num_heads), dtype: T, optional: true}
  k_scale: {dtype: float32, optional: true}
  v_scale: {dtype: float32, optional: true}
  q_norm_weight: {shape: (D), dtype: T, optional: true}
  k_norm_weight: {shape: (D), dtype: T, optional: true}
  query_seqlens: {shape: (B), dtype: int32, optional: true}
cases:
  - when: given(key)
    inputs:
      query: (B, S, num_heads * D)
      key: (B, new, kv_num_heads * D)
      value: (B, new, kv_num_heads * D)
  - doc: The query holds the keys and the values too.
    inputs: {query: "(B, S, (num_heads + 2 * kv_num_heads) * D)"}
    let: {new: S}
let:
  total: total_sequence_length.value[0]
  stored: ceil_div(D, 2) if given(kv_cache_bit_width) and kv_cache_bit_width == 4 else D
  room: P if given(past_key) else 0
  # A buffer that the past and the present share is longer than the tokens in it.
  cached: room if sliding_window_cache and given(past_key) else max(room, total)
  cache_type: T_CACHE if given(past_key) else T
require:
  - num_heads % kv_num_heads == 0
  - given(key) == given(value)
  - given(past_key) == given(past_value)
  - given(cos_cache) == given(sin_cache)
  - not do_rotary or given(cos_cache)
  - not given(cos_cache) or 2 * rotated <= D
  - is_scalar(total_sequence_length)
  - numel(seqlens_k) == B
  - D % 8 == 0
  - new == S or new == 0 and given(past_key)
  - output_count != 2
  - seqlens_k.rank >= 1
  - causal or local_window_size == -1
  - qk_output == 0 or output_count == 4
  - not given(position_ids) or position_ids.shape[1] >= S
  - not given(attention_bias) or bias_batch in (1, B) and bias_heads in (1, num_heads)
  - check: >-
      sliding_window_cache or given(query_seqlens) or total == room + new or new <= total <= room
    message: a cache of {room} and {new} new tokens cannot make {total} in all
outputs:
  output: (B, S, num_heads * D)
  present_key: {shape: "(B, kv_num_heads, cached, stored)", dtype: cache_type, optional: true}
  present_value: {shape: "(B, kv_num_heads, cached, stored)", dtype: cache_type, optional: true}
  output_qk: {shape: "(B, num_heads, S, total)", optional: true}
reference:
  wrong:
    - when: cache_type != T or k_quant_type != "NONE" or v_quant_type != "NONE" or stored != D
      reason: A quantized cache needs scales whose forms depend on the device.
    - when: sliding_window_cache or given(query_seqlens)
      reason: These need lengths that only the data tells.
    - when: given(kv_cache_bit_width)
      error: when quantization is disabled
      reason: It takes a width only for a quantized cache.
    - when: not given(past_key)
      error: type inference failed
      reason: It needs the dtype of the cache declared.
    - error: cos_cache
      reason: It wants a multiple of 8 pairs, for every position.
    - error: sin_cache
      reason: It wants a multiple of 8 pairs, for every position.
    - {error: attention_bias dimension 3, reason: It wants a bias for every key.}
    - {error: local_window_size, reason: It takes no window of 0 or less but -1.}
    - error: norm_
      reason: It wants both weights, and a positive epsilon.
    - {when: qk_output == 0 and output_count == 4, reason: It then leaves output_qk empty.}
  lenient:
    - {rule: _cache, when: not do_rotary, reason: It is not read.}
    - {rule: 2 * rotated, when: not do_rotary, reason: It is not read.}
    - rule: its rank must be 2
      when: given(position_ids) and position_ids.rank > 2
      reason: Further dims are ignored.
sample:
  query.shape: [[1, 1, 16], [2, 3, 16], [1, 2, 48], [2, 1, 64]]
  num_heads: [1, 2]
  kv_num_heads: [1, 2]
  seqlens_k.rank: [1]
  total_sequence_length.rank: [0, 1]
  k_scale.rank: [1]
  v_scale.rank: [1]
  position_ids.rank: [2]
  local_window_size: [-1, 2]
examples:
  - inputs:
      query: [1, 1, 64]
      past_key: [1, 2, 6, 8]
      past_value: [1, 2, 6, 8]
      seqlens_k: [1]
      total_sequence_length: {value: 7}
    attrs: {num_heads: 4, kv_num_heads: 2}
    output_count: 3
    outputs: {output: [1, 1, 32], present_key: [1, 2, 7, 8], present_value: [1, 2, 7, 8]}
