op: LayerNormalization
since: 17
doc: Standardizes over the dims from `axis` on, then scales and shifts.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
  epsilon: {type: float, default: 1.0e-5}
  stash_type: {type: dtype, choices: [ieee, bfloat16], default: float32}
dtypes:
  T: [ieee, bfloat16]
inputs:
  X: {shape: "(*dims,)", dtype: T}
  Scale: {dtype: T}
  B: {dtype: T, optional: true}
let:
  statistics: (*dims[:axis], *fill(1, len(dims[axis:])))
require:
  - stretches_to(Scale.shape, dims)
  - not given(B) or stretches_to(B.shape, dims)
  - output_count == 1 or stash_type in stashable
outputs:
  Y: dims
  Mean: {shape: statistics, dtype: stash_type, optional: true}
  InvStdDev: {shape: statistics, dtype: stash_type, optional: true}
reference:
  wrong:
    - when: stash_type == bfloat16
      error: Incompatible dimensions
      reason: The op's function flattens X, and not a scale of several dims with it.
examples:
  - inputs: {X: {shape: [2, 3, 4], dtype: float16}, Scale: [3, 4]}
    attrs: {axis: 1}
    output_count: 2
    outputs: {Y: [2, 3, 4], Mean: {shape: [2, 1, 1], dtype: float32}}
