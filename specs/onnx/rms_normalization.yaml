op: RMSNormalization
since: 23
doc: Divides by the root mean square over the dims from `axis` on, then scales.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
  epsilon: {type: float, default: 1.0e-5}
  stash_type: {type: dtype, choices: [ieee, bfloat16], default: float32}
dtypes:
  T: [ieee, bfloat16]
  V: [ieee, bfloat16]
inputs:
  X: {shape: "(*dims,)", dtype: T}
  scale: {dtype: V}
require:
  - stretches_to(scale.shape, dims)
outputs:
  Y: {shape: dims, dtype: V}
examples:
  - inputs: {X: {shape: [2, 3, 4], dtype: float32}, scale: {shape: [4], dtype: float16}}
    outputs: {Y: {shape: [2, 3, 4], dtype: float16}}
