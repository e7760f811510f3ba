op: MultiHeadAttention
doc: Attends with several heads, from projected queries to projected keys and values, with a cache.
attrs:
  num_heads: {type: int, min: 1}
  unidirectional: {type: bool, default: false}
  mask_filter_value: {type: float, optional: true}
  scale: {type: float, optional: true}
dtypes:
  T: [real]
inputs:
  query: {dtype: T}
  key: {dtype: T, optional: true}
  value: {dtype: T, optional: true}
  bias: {shape: (num_heads * (2 * D + Dv)), dtype: T, optional: true}
  key_padding_mask: {dtype: int32, optional: true}
  attention_bias: {dtype: T, optional: true}
  past_key: {shape: "(B, num_heads, P, D)", dtype: T, optional: true}
  past_value: {shape: "(B, num_heads, P, Dv)", dtype: T, optional: true}
  past_sequence_length: {dtype: int32, values: {min: 0}, optional: true}
  cache_indirection: {shape: "(_, _, _)", dtype: int32, optional: true}
cases:
  - when: not given(key)
    doc: The query holds the keys and the values too.
    inputs: {query: "(B, S, num_heads, 3, D)"}
    let: {L: S, Dv: D}
    require: [not given(value)]
  - when: not given(value)
    doc: The key holds the values too.
    inputs: {query: "(B, S, num_heads * D)", key: "(B, L, num_heads, 2, D)"}
    let: {Dv: D}
  - when: key.rank == 4
    doc: Keys and values from the cache of an encoder's output.
    inputs:
      {query: "(B, S, num_heads * D)", key: "(B, num_heads, L, D)", value: "(B, num_heads, L, D)"}
    let: {Dv: D}
  - inputs:
      {query: "(B, S, num_heads * D)", key: "(B, L, num_heads * D)",
       value: "(B, L, num_heads * Dv)"}
let:
  # Whether the past and the present are one buffer, which is longer than the tokens in it.
  shares: given(past_sequence_length)
  cached: L if not given(past_key) else P if shares else P + L
  total: >-
    past_sequence_length.value[0] + L if given(past_key) and given(past_sequence_length) else cached
require:
  - given(past_key) == given(past_value)
  - scalar_if_given(past_sequence_length)
  - check: >-
      not given(key_padding_mask) or masks(key_padding_mask.shape, B, S, total)
      or key_padding_mask.shape == (B, L)
    message: the mask does not fit {B} sequences of {S} queries and {total} keys
  - adds_to_scores(attention_bias, B, num_heads, S, total)
  - not given(past_key) or Dv == D
outputs:
  output: (B, S, num_heads * Dv)
  present_key: {shape: "(B, num_heads, cached, D)", optional: true}
  present_value: {shape: "(B, num_heads, cached, Dv)", optional: true}
  qk: {shape: "(B, num_heads, S, total)", optional: true}
reference:
  wrong:
    - when: given(past_sequence_length) or given(cache_indirection)
      reason: The kernel for the CPU shares the buffer only for one token of each beam.
    - when: output_count == 4
      error: type inference failed
      reason: It needs the dtype of qk declared.
    - {when: numel(query) == 0, error: crashed, reason: It crashes on an empty input.}
    - when: given(key_padding_mask)
      error: key_padding_mask
      reason: It takes fewer forms of mask than Attention does.
    - {when: Dv * L == 0, error: crashed, reason: It crashes on empty values.}
sample:
  past_sequence_length.rank: [0, 1]
examples:
  - inputs: {query: [2, 7, 8], key: [2, 9, 8], value: [2, 9, 6]}
    attrs: {num_heads: 2}
    outputs: {output: [2, 7, 6]}
  - inputs:
      {query: [2, 1, 8], key: [2, 1, 8], value: [2, 1, 8], past_key: [2, 2, 6, 4],
       past_value: [2, 2, 6, 4]}
    attrs: {num_heads: 2}
    output_count: 2
    outputs: {output: [2, 1, 8], present_key: [2, 2, 7, 4]}
---
op: DecoderMaskedMultiHeadAttention
doc: MultiHeadAttention for one new token of each beam, on a cache that is written in place.
attrs:
  num_heads: {type: int, min: 1}
  past_present_share_buffer: {type: bool, default: false}
  output_qk: {type: bool, default: false}
  mask_filter_value: {type: float, optional: true}
  scale: {type: float, optional: true}
dtypes:
  T: [float16, float32]
inputs:
  query: {dtype: T}
  key: {dtype: T, optional: true}
  value: {dtype: T, optional: true}
  mask_index: {shape: "(B, _)", dtype: int32, optional: true}
  attention_bias: {dtype: T, optional: true}
  past_key: {shape: "(B, num_heads, P, D)", dtype: T, optional: true}
  past_value: {shape: "(B, num_heads, P, D)", dtype: T, optional: true}
  past_sequence_length: {dtype: int32, values: {min: 0}, optional: true}
  beam_width: {dtype: int32, optional: true}
  cache_indirection: {shape: "(_, _, _)", dtype: int32, optional: true}
  bias: {shape: (3 * num_heads * D), dtype: T, optional: true}
cases:
  - when: not given(key)
    doc: The query holds the key and the value too.
    inputs: {query: "(B, 1, 3 * num_heads * D)"}
    let: {L: 1}
  - when: key.rank == 4
    doc: Keys and values from the cache of an encoder's output.
    inputs:
      {query: "(B, 1, num_heads * D)", key: "(B, num_heads, L, D)", value: "(B, num_heads, L, D)"}
  - inputs:
      {query: "(B, 1, num_heads * D)", key: "(B, L, num_heads * D)",
       value: "(B, L, num_heads * D)"}
let:
  cached: P if given(past_key) else L
  total: past_sequence_length.value[0] + L if given(past_key) and given(past_sequence_length) else L
require:
  - given(key) == given(value)
  - given(past_key) == given(past_value)
  - not given(past_key) or past_present_share_buffer and given(past_sequence_length)
  - scalar_if_given(past_sequence_length)
  - total <= cached
  - not given(past_key) or L == 1
  - adds_to_scores(attention_bias, B, num_heads, 1, total)
outputs:
  output: (B, 1, num_heads * D)
  present_key: {shape: "(B, num_heads, cached, D)", optional: true}
  present_value: {shape: "(B, num_heads, cached, D)", optional: true}
  qk: {shape: "(B, num_heads, 1, total)", optional: true}
reference:
  wrong:
    - {when: not given(key), reason: Only the kernel for CUDA unpacks the query.}
    - {when: numel(query) == 0, error: crashed, reason: It crashes on an empty query.}
    - when: given(past_sequence_length) and not past_present_share_buffer
      error: past_present_share_buffer_ was false
      reason: It takes the length of the cache only for a shared one.
    - when: output_count > 1 and not past_present_share_buffer
      error: past_present_share_buffer_ was false
      reason: It returns only a shared cache.
    - {when: given(cache_indirection), reason: It must fit beams whose number only the data tells.}
    - when: past_present_share_buffer and not given(past_key)
      reason: The kernel for the CPU takes the missing cache for an empty one.
    - {error: key_padding_mask, reason: The kernel for CUDA also takes a mask as long as the cache.}
    - when: output_count == 4
      error: type inference failed
      reason: It needs the dtype of qk declared.
    - when: given(past_key) and output_count < 3
      error: crashed
      reason: It writes to the present cache without looking whether there is one.
    - when: not given(past_key) and given(key) and key.rank == 3
      reason: It attends to new keys only with a cache.
  lenient:
    - {rule: past_sequence_length, when: not given(past_key), reason: It is not read.}
sample:
  past_sequence_length.rank: [0, 1]
  beam_width.rank: [1]
examples:
  - inputs: {query: [2, 1, 8], key: [2, 2, 9, 4], value: [2, 2, 9, 4]}
    attrs: {num_heads: 2}
    outputs: {output: [2, 1, 8]}
