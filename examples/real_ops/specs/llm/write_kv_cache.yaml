op: write_kv_cache
doc: Stores each token's key and value in its slot of a paged cache.
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  key: {shape: "(tokens, heads, D)", dtype: T}
  value: {shape: "(tokens, heads, D_v)", dtype: T}
  key_cache: {shape: "(blocks, block_size, heads, D)", dtype: T, written: true}
  value_cache: {shape: "(blocks, block_size, heads, D_v)", dtype: T, written: true}
  slots: {shape: (tokens), dtype: int64, values: {min: 0, max: blocks * block_size - 1}}
outputs: {}
reference: {torch: llm.*, setup: kernels}
examples:
  - inputs:
      {key: [5, 8, 64], value: [5, 8, 64], key_cache: [100, 16, 8, 64],
       value_cache: [100, 16, 8, 64], slots: [5]}
    outputs: {}
