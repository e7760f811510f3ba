op: EmbedLayerNormalization
doc: Sums the embeddings of each token's word, position and segment, and standardizes the sum.
attrs:
  epsilon: {type: float, min: 0, default: 1.0e-12}
  mask_index_type: {type: int, choices: [0, 1], optional: true}
dtypes:
  T: [float16, float32]
inputs:
  input_ids: {shape: "(B, S)", dtype: int32, values: {min: 0, max: words - 1}}
  segment_ids: {shape: "(B, S)", dtype: int32, optional: true}
  word_embedding: {shape: "(words, H)", dtype: T}
  position_embedding: {shape: "(positions, H)", dtype: T}
  segment_embedding: {shape: "(_, H)", dtype: T, optional: true}
  gamma: {shape: (H), dtype: T}
  beta: {shape: (H), dtype: T}
  mask: {shape: "(B, S)", dtype: int32, optional: true}
  position_ids:
    {shape: "(rows, S)", dtype: int32, values: {min: 0, max: positions - 1}, optional: true}
require:
  - H >= 1
  - given(segment_embedding) or not given(segment_ids)
  - not given(position_ids) or rows in (1, B)
  - check: given(position_ids) or S <= positions
    message: there are embeddings for {positions} positions, not for {S}
outputs:
  output: {shape: "(B, S, H)", dtype: T}
  mask_index: {shape: (B), dtype: int32, optional: true, doc: The length of each sequence.}
  embedding_sum: {shape: "(B, S, H)", dtype: T, optional: true}
reference:
  wrong:
    - {when: numel(input_ids) == 0, error: crashed, reason: It crashes on an empty input.}
    - when: output_count == 1
      error: out of range
      reason: It wants mask_index unless mask_index_type is 0.
  lenient:
    - rule: "position_ids ("
      when: given(position_ids) and position_ids.rank > 2
      reason: Further dims are ignored.
sample:
  input_ids.shape: [[1, 1], [2, 3], [3, 1]]
examples:
  - inputs:
      {input_ids: [2, 7], word_embedding: [99, 8], position_embedding: [16, 8], gamma: [8],
       beta: [8]}
    output_count: 2
    outputs: {output: [2, 7, 8], mask_index: [2]}
---
op: QEmbedLayerNormalization
extends: EmbedLayerNormalization
doc: EmbedLayerNormalization with quantized tables and weights.
rename:
  word_embedding: word_embedding_quant
  position_embedding: position_embedding_quant
  gamma: gamma_quant
  beta: beta_quant
  output: layernorm_out
  mask_index: mask_index_out
attrs:
  mask_index_type: null
dtypes:
  T: [byte]
inputs:
  position_ids: null
  word_embedding_scale: {dtype: float32}
  position_embedding_scale: {dtype: float32}
  segment_embedding_scale: {dtype: float32, optional: true}
  gamma_scale: {dtype: float32}
  beta_scale: {dtype: float32}
  word_embedding_zero_point: {dtype: T}
  position_embedding_zero_point: {dtype: T}
  segment_embedding_zero_point: {dtype: T, optional: true}
  gamma_zero_point: {dtype: T}
  beta_zero_point: {dtype: T}
require:
  - H >= 1
  - given(segment_embedding) == given(segment_ids)
  - given(segment_embedding_scale) == given(segment_ids)
  - given(segment_embedding_zero_point) == given(segment_ids)
  - check: S <= positions
    message: there are embeddings for {positions} positions, not for {S}
  - per_tensor(word_embedding_scale, word_embedding_zero_point)
  - per_tensor(position_embedding_scale, position_embedding_zero_point)
  - per_tensor(segment_embedding_scale, segment_embedding_zero_point)
  - per_tensor(gamma_scale, gamma_zero_point)
  - per_tensor(beta_scale, beta_zero_point)
outputs:
  layernorm_out: {dtype: float32}
  mask_index_out: {optional: false}
  embedding_sum: null
reference:
  lenient:
    - {rule: per_tensor, reason: The first element is taken.}
examples:
  - inputs:
      {input_ids: [2, 7], word_embedding_quant: [99, 8], position_embedding_quant: [16, 8],
       gamma_quant: [8], beta_quant: [8], word_embedding_scale: [], position_embedding_scale: [],
       gamma_scale: [], beta_scale: [], word_embedding_zero_point: [],
       position_embedding_zero_point: [], gamma_zero_point: [], beta_zero_point: []}
    outputs: {layernorm_out: [2, 7, 8], mask_index_out: [2]}
