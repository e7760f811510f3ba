op: RotaryEmbedding
doc: Turns pairs of each head's features by angles that the token's position picks.
attrs:
  num_heads: {type: int, min: 0, default: 0}
  rotary_embedding_dim: {type: int, min: 0, default: 0, doc: With 0 the whole head is turned.}
  interleaved: {type: bool, default: false}
  is_packed_batching: {type: bool, default: false}
  scale: {type: float, optional: true}
dtypes:
  T: [real]
inputs:
  input: {dtype: T}
  position_ids: {dtype: int64, values: {min: 0, max: positions - 1}, doc: "Each one, or the first."}
  cos_cache: {shape: "(positions, pairs)", dtype: T}
  sin_cache: {shape: "(positions, pairs)", dtype: T}
cases:
  - when: input.rank == 4
    inputs: {input: "(B, _, S, D)"}
    let: {head_size: D}
  - inputs: {input: "(B, S, hidden)"}
    let:
      head_size: hidden // num_heads if num_heads > 0 else 2 * pairs
    require:
      - hidden % max(num_heads, 1) == 0
      - hidden % max(head_size, 1) == 0
require:
  - rotary_embedding_dim == 0 or num_heads >= 1
  - head_size >= rotary_embedding_dim
  - pairs in (head_size // 2, rotary_embedding_dim // 2)
  - is_scalar(position_ids) or position_ids.shape == (B, S)
  - position_ids.rank > 1 or position_ids.value[0] + S <= positions
outputs:
  output: input.shape
reference:
  wrong:
    - {when: numel(input) == 0, error: crashed, reason: It crashes on an empty input.}
    - {error: even, reason: It turns only whole pairs.}
  lenient:
    - rule: position_ids.value must
      when: numel(input) == 0 or numel(cos_cache) == 0
      reason: Nothing is looked up.
examples:
  - inputs: {input: [2, 7, 32], position_ids: [2, 7], cos_cache: [99, 4], sin_cache: [99, 4]}
    outputs: {output: [2, 7, 32]}
---
op: MRotaryEmbedding
extends: RotaryEmbedding
doc: RotaryEmbedding with three positions for each token, such as its time, row and column.
attrs:
  mrope_section: {type: ints, len: 3, min: 0, doc: How many pairs each position turns.}
  mrope_layout: {type: int, choices: [0, 1], default: 0}
inputs:
  position_ids: {shape: "(3, B, S)", doc: null}
let:
  turned: 2 * sum(mrope_section)
require:
  - rotary_embedding_dim == 0 or num_heads >= 1
  - input.rank == 4 or num_heads >= 1
  - rotary_embedding_dim in (0, turned)
  - head_size >= turned if rotary_embedding_dim > 0 else head_size == turned
  - pairs in (head_size // 2, turned // 2)
reference:
  wrong:
    - {when: numel(input) == 0, error: crashed, reason: It crashes on an empty input.}
    - when: pairs != turned // 2
      error: cos_cache
      reason: It wants a cache of just the pairs that it turns.
examples:
  - inputs: {input: [2, 7, 32], position_ids: [3, 2, 7], cos_cache: [99, 4], sin_cache: [99, 4]}
    attrs: {num_heads: 4, mrope_section: [2, 1, 1]}
    outputs: {output: [2, 7, 32]}
---
op: GemmaRotaryEmbedding
doc: Turns queries and keys by given angles. Each comes with a copy whose halves are swapped.
inputs:
  emb: {shape: "(B, S, D)", dtype: float32}
  q: {shape: "(B, heads, S, D)", dtype: float16}
  q_rot: {shape: "(B, heads, S, D)", dtype: float16}
  k: {shape: "(B, heads, S, D)", dtype: float16}
  k_rot: {shape: "(B, heads, S, D)", dtype: float16}
outputs:
  output1: {shape: q.shape, dtype: float16}
  output2: {shape: k.shape, dtype: float16}
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs:
      {emb: [1, 7, 8], q: [1, 2, 7, 8], q_rot: [1, 2, 7, 8], k: [1, 2, 7, 8], k_rot: [1, 2, 7, 8]}
    outputs: {output1: [1, 2, 7, 8], output2: [1, 2, 7, 8]}
