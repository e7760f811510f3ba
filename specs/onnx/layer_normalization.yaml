# Before opset 17 this is an op of onnxruntime's, which its optimizer writes into the default domain.
op: LayerNormalization
doc: Standardizes over the dims from `axis` on, then scales and shifts.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
  epsilon: {type: float, default: 1.0e-5}
  stash_type: {type: dtype, choices: [ieee, bfloat16], default: float32}
dtypes:
  T: [ieee, bfloat16]
  V: [ieee, bfloat16]
inputs:
  X: {shape: "(*dims,)", dtype: T}
  Scale: {dtype: V}
  B: {dtype: V, optional: true}
let:
  statistics: (*dims[:axis], *fill(1, len(dims[axis:])))
require:
  - stretches_to(Scale.shape, dims)
  - not given(B) or stretches_to(B.shape, dims)
  - output_count == 1 or stash_type in full_precision
outputs:
  Y: {shape: dims, dtype: V}
  Mean: {shape: statistics, dtype: stash_type, optional: true}
  InvStdDev: {shape: statistics, dtype: stash_type, optional: true}
reference:
  wrong:
    - {error: must be at least 1, reason: onnxruntime refuses to standardize no elements.}
    - when: T != V or float64 in (T, stash_type)
      error: ShapeInferenceError
      reason: It has no kernel for these, and the function that stands in fails.
examples:
  - {inputs: {X: [2, 3, 4], Scale: [4], B: [4]}, outputs: {Y: [2, 3, 4]}}
---
op: SimplifiedLayerNormalization
extends: LayerNormalization
doc: Divides by the root mean square over the dims from `axis` on, then scales. It is onnxruntime's.
rename: {Scale: scale, InvStdDev: inv_std_var}
inputs:
  B: null
require:
  - stretches_to(scale.shape, dims)
  - output_count == 1 or stash_type in full_precision
outputs:
  Mean: null
examples:
  - {inputs: {X: [2, 3, 4], scale: [4]}, output_count: 2, outputs: {Y: [2, 3, 4], inv_std_var: [2, 3, 1]}}
---
op: LayerNormalization
since: 17
dtypes:
  V: null
inputs:
  Scale: {dtype: T}
  B: {dtype: T}
require:
  - stretches_to(Scale.shape, dims)
  - not given(B) or stretches_to(B.shape, dims)
  - output_count == 1 or stash_type in stashable
outputs:
  Y: {dtype: T}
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
