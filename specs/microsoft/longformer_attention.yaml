op: LongformerAttention
doc: Attention in which each token sees a window around it, and a few see and are seen by all.
attrs:
  num_heads: {type: int, min: 1}
  window: {type: int, min: 1}
dtypes:
  T: [float16, float32]
inputs:
  input: {shape: "(B, S, H)", dtype: T}
  weight: {dtype: T}
  bias: {shape: (_), dtype: T}
  mask: {shape: "(B, S)", dtype: T}
  global_weight: {dtype: T}
  global_bias: {shape: (_), dtype: T}
  global: {shape: "(B, S)", dtype: int32}
require:
  - H % num_heads == 0
  - S % (2 * window) == 0
outputs:
  output: (B, S, H)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - inputs:
      {input: [1, 8, 4], weight: [4, 12], bias: [12], mask: [1, 8], global_weight: [4, 12],
       global_bias: [12], global: [1, 8]}
    attrs: {num_heads: 2, window: 2}
    outputs: {output: [1, 8, 4]}
