op: RotaryEmbedding
since: 23
doc: Rotates pairs of each head's features by angles that depend on the token's position.
attrs:
  interleaved: {type: bool, default: false}
  num_heads: {type: int, min: 0, optional: true}
  rotary_embedding_dim: {type: int, min: 0, max: D, default: 0}
dtypes:
  T: [float16, float32, bfloat16]
inputs:
  X: {dtype: T}
  cos_cache: {shape: "(*positions, pairs)", dtype: T}
  sin_cache: {shape: "(*positions, pairs)", dtype: T}
  position_ids: {shape: "(N, L)", dtype: int64, optional: true}
cases:
  - when: X.rank == 3 and given(num_heads)
    inputs: {X: "(N, L, num_heads * D)"}
  - inputs: {X: "(N, _, L, D)"}
require:
  - {check: X.rank != 3 or given(num_heads), message: an input of rank 3 needs num_heads}
  - 2 * pairs == (rotary_embedding_dim if rotary_embedding_dim > 0 else D)
  - given(position_ids) or positions == (N, L)
  - not given(position_ids) or len(positions) == 1
  - not given(position_ids) or all(0 <= i < positions[0] for i in position_ids.value)
outputs:
  Y: X.shape
sample:
  position_ids.value: [0, 0, 1, 2, 7, -1]
examples:
  - inputs: {X: [2, 4, 3, 8], cos_cache: [50, 4], sin_cache: [50, 4], position_ids: [2, 3]}
    outputs: {Y: [2, 4, 3, 8]}
  - inputs: {X: [2, 3, 32], cos_cache: [2, 3, 2], sin_cache: [2, 3, 2]}
    attrs: {num_heads: 4, rotary_embedding_dim: 4}
    outputs: {Y: [2, 3, 32]}
