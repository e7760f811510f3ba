op: NGramHashMapping
doc: >-
  Hashes the n-grams that end at each token, several times for each n, and hands on the last tokens.
attrs:
  max_ngram_size: {type: int, min: 2}
  n_head_per_ngram: {type: int, min: 1}
  pad_id: int
  reset_on_eos: {type: bool, default: false}
dtypes:
  M: [index_type]
inputs:
  input_ids: {shape: "(B, S)", dtype: M}
  multipliers: {shape: (shifts), dtype: M}
  vocab_sizes: {shape: (heads), dtype: M, values: {min: 1}}
  past_ids: {shape: "(B, history)", dtype: M, optional: true}
  head_offsets: {shape: (heads), dtype: M, optional: true}
  eos_token_id: {shape: (), dtype: M, optional: true}
  segment_ids: {shape: "(B, S)", dtype: int32, optional: true}
let:
  history: max_ngram_size - 1
  heads: history * n_head_per_ngram
require:
  - shifts >= max_ngram_size
outputs:
  hash_ids: (B, S, heads)
  present_ids: {shape: "(B, history)", optional: true}
examples:
  - inputs: {input_ids: [2, 7], multipliers: [3], vocab_sizes: [8]}
    attrs: {max_ngram_size: 3, n_head_per_ngram: 4, pad_id: 0}
    outputs: {hash_ids: [2, 7, 8]}
---
op: VarlenNGramHashMapping
extends: NGramHashMapping
doc: NGramHashMapping on sequences that are packed end to end.
attrs:
  state_update_capacity: {type: int, min: 0, max: 8, default: 0}
inputs:
  input_ids: {shape: (tokens)}
  multipliers: {}
  vocab_sizes: {}
  cumulative_sequence_length: {shape: (B + 1), dtype: int32}
  past_ids: {}
  head_offsets: {}
  eos_token_id: {}
  segment_ids: {shape: (tokens)}
  past_segment_ids: {shape: "(B, history)", dtype: int32, optional: true}
  capture_count: {shape: (B), dtype: int32, optional: true}
require:
  - ...
  - 1 <= B <= tokens
  - given(capture_count) == (state_update_capacity > 0)
  - given(segment_ids) or not given(past_segment_ids)
outputs:
  hash_ids: (tokens, heads)
  present_segment_ids: {shape: "(B, history)", dtype: int32, optional: true}
  state_update: {shape: "(B, state_update_capacity, history)", optional: true}
reference:
  wrong:
    - error: present_segment_ids requires
      reason: The node must then leave that output without a name.
examples:
  - inputs: {input_ids: [9], multipliers: [3], vocab_sizes: [8], cumulative_sequence_length: [3]}
    attrs: {max_ngram_size: 3, n_head_per_ngram: 4, pad_id: 0}
    output_count: 2
    outputs: {hash_ids: [9, 8], present_ids: [2, 2]}
---
op: NGramRepeatBlock
doc: Rules out each next token that would repeat an n-gram of the sequence.
attrs:
  ngram_size: {type: int, min: 1}
inputs:
  input_ids: {shape: "(B, _)", dtype: int64}
  scores: {shape: "(B, words)", dtype: float32}
outputs:
  scores_out: {shape: "(B, words)", dtype: float32}
examples:
  - inputs: {input_ids: [2, 7], scores: [2, 99]}
    attrs: {ngram_size: 3}
    outputs: {scores_out: [2, 99]}
