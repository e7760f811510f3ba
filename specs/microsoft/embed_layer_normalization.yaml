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
  - given(segment_ids) == given(segment_embedding)
  - not given(position_ids) or rows in (1, B)
  - check: given(position_ids) or S <= positions
    message: there are embeddings for {positions} positions, not for {S}
outputs:
  output: {shape: "(B, S, H)", dtype: T}
  mask_index: {shape: (B), dtype: int32, optional: true, doc: The length of each sequence.}
  embedding_sum: {shape: "(B, S, H)", dtype: T, optional: true}
examples:
  - inputs:
      {input_ids: [2, 7], word_embedding: [99, 8], position_embedding: [16, 8], gamma: [8], beta: [8]}
    output_count: 2
    outputs: {output: [2, 7, 8], mask_index: [2]}
