op: SparseAttention
doc: GroupQueryAttention in which each block of queries sees only the blocks of keys listed for it.
attrs:
  num_heads: {type: int, min: 1}
  kv_num_heads: {type: int, min: 1}
  sparse_block_size: {type: int, min: 1}
  do_rotary: {type: bool, default: false}
  rotary_interleaved: {type: bool, default: false}
  scale: {type: float, optional: true}
dtypes:
  T: [real]
inputs:
  query: {dtype: T}
  key: {dtype: T, optional: true}
  value: {dtype: T, optional: true}
  past_key: {shape: "(B, kv_num_heads, P, D)", dtype: T}
  past_value: {shape: "(B, kv_num_heads, P, D)", dtype: T}
  block_row_indices: {shape: "(layouts, _)", dtype: int32}
  block_col_indices: {shape: "(layouts, _)", dtype: int32}
  total_sequence_length: {dtype: int32}
  key_total_sequence_lengths: {shape: (B), dtype: int32}
  cos_cache: {shape: "(positions, rotated)", dtype: T, optional: true}
  sin_cache: {shape: "(positions, rotated)", dtype: T, optional: true}
cases:
  - when: given(key)
    inputs:
      query: (B, S, num_heads * D)
      key: (B, S, kv_num_heads * D)
      value: (B, S, kv_num_heads * D)
  - doc: The query holds the keys and the values too.
    inputs: {query: "(B, S, (num_heads + 2 * kv_num_heads) * D)"}
require:
  - num_heads % kv_num_heads == 0
  - layouts >= 1 and num_heads % layouts == 0
  - D >= 8 and D % 8 == 0
  - not do_rotary or D % 16 == 0
  - S <= P
  - given(key) == given(value)
  - not do_rotary or given(cos_cache) and given(sin_cache)
  - is_scalar(total_sequence_length)
  - >-
    not do_rotary or not given(cos_cache)
    or 2 * rotated <= D and rotated % 8 == 0 and positions >= S
outputs:
  output: (B, S, num_heads * D)
  present_key: past_key.shape
  present_value: past_value.shape
reference:
  onnxruntime: "*"
  kernel: kernels:sparse_attention
  lenient:
    - {rule: _cache, when: not do_rotary, reason: It is not read.}
    - {rule: "(positions, rotated): its rank must be 2", reason: It looks only at two dims.}
  wrong:
    - when: do_rotary and B > 1
      error: position_ids value
      reason: It leaves the positions of later sequences unset.
sample:
  query.shape: [[1, 1, 16], [2, 3, 16], [1, 2, 48], [2, 1, 64]]
  num_heads: [1, 2]
  kv_num_heads: [1, 2]
  total_sequence_length.rank: [0, 1]
examples:
  - inputs:
      {query: [1, 5, 64], past_key: [1, 2, 32, 8], past_value: [1, 2, 32, 8],
       block_row_indices: [1, 3],
       block_col_indices: [1, 3], total_sequence_length: [], key_total_sequence_lengths: [1]}
    attrs: {num_heads: 4, kv_num_heads: 2, sparse_block_size: 16}
    outputs: {output: [1, 5, 32], present_key: [1, 2, 32, 8], present_value: [1, 2, 32, 8]}
