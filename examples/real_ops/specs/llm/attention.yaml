op: attention
doc: Scaled dot-product attention, in which a group of query heads shares each key head.
attrs:
  layout: {type: layout, choices: {BNSD: 1, BSND: 3}, default: BNSD}
  is_causal: {type: bool, default: false}
  scale: {type: float, optional: true}
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  query: {shape: "(B, N, S, D)", dtype: T, layout: layout}
  key: {shape: "(B, N_kv, S_kv, D)", dtype: T, layout: layout}
  value: {shape: "(B, N_kv, S_kv, D_v)", dtype: T, layout: layout}
require:
  - check: N_kv >= 1 and N % N_kv == 0
    message: "{N} query heads cannot share {N_kv} key heads"
outputs:
  output: {shape: "(B, N, S, D_v)", layout: layout}
reference:
  torch: aten.scaled_dot_product_attention
  kernel: kernels:attention
  lenient:
    - {rule: B is, reason: Torch broadcasts the batch.}
    - {rule: N_kv is, reason: It lets keys and values have different numbers of heads.}
    - {rule: S_kv is, reason: Its fused kernel does not compare the lengths.}
    - {rule: cannot share 0, reason: With no keys it returns zeros unchecked.}
examples:
  - inputs: {query: [2, 128, 32, 64], key: [2, 512, 8, 64], value: [2, 512, 8, 64]}
    attrs: {layout: BSND}
    outputs: {output: [2, 128, 32, 64]}
