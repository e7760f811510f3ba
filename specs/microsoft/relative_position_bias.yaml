op: RelativePositionBias
doc: Gives each head a bias for each query and key, by the bucket that their distance falls in.
attrs:
  max_distance: int
  is_bidirectional: {type: bool, default: false}
dtypes:
  T: [float16, float32]
inputs:
  bias_table: {shape: "(_, heads)", dtype: T}
  query_length: {dtype: int64, values: {min: 0}}
  key_length: {dtype: int64, values: {min: 0}}
require:
  - is_scalar(query_length)
  - is_scalar(key_length)
outputs:
  output: (1, heads, query_length.value[0], key_length.value[0])
reference: none
examples:
  - inputs: {bias_table: [32, 4], query_length: {value: 7}, key_length: {value: 7}}
    attrs: {max_distance: 128}
    outputs: {output: [1, 4, 7, 7]}
---
op: GatedRelativePositionBias
doc: Scales a bias for each query and key by a gate that is computed from the query.
attrs:
  num_heads: {type: int, min: 1}
dtypes:
  T: [float16, float32]
inputs:
  query_layer: {dtype: T}
  query_bias: {shape: (num_heads * D), dtype: T}
  rel_pos: {shape: "(1, num_heads, S, S)", dtype: T}
  weight: {shape: "(D, 2 * gates)", dtype: T}
  bias: {shape: (2 * gates), dtype: T}
  eco_a: {shape: "(1, num_heads, 1, 1)", dtype: T}
  token_offset: {dtype: int32, optional: true}
cases:
  - when: given(token_offset)
    inputs: {query_layer: "(_, num_heads * D)", token_offset: "(B, S)"}
  - inputs: {query_layer: "(B, S, num_heads * D)"}
outputs:
  output: (B, num_heads, S, S)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs:
      {query_layer: [2, 7, 8], query_bias: [8], rel_pos: [1, 2, 7, 7], weight: [4, 8], bias: [8],
       eco_a: [1, 2, 1, 1]}
    attrs: {num_heads: 2}
    outputs: {output: [2, 2, 7, 7]}
