op: QuantizeLinear
since: 10
doc: Divides by a scale and adds a zero point, of the tensor, of a slice or of a block, and rounds.
dtypes:
  T1: [float32, int32, float16 since 19, bfloat16 since 19]
  Q: [quantized]
inputs:
  x: {shape: "(*dims,)", dtype: T1}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: Q, optional: true}
require:
  - is_scalar(y_scale)
  - shaped_like(y_zero_point, y_scale)
outputs:
  y: {shape: dims, dtype: Q if given(y_zero_point) else uint8}
reference:
  lenient:
    - {rule: is_scalar(y_scale), reason: The kernels scale each slice at every opset.}
examples:
  - {inputs: {x: [6], y_scale: []}, outputs: {y: {shape: [6], dtype: uint8}}}
---
since: 13
attrs:
  axis: {type: int, default: 1}
require:
  - per_slice(y_scale, dims, axis)
  - shaped_like(y_zero_point, y_scale)
reference: null
examples:
  - inputs: {x: [1, 3, 2], y_scale: [3], y_zero_point: {shape: [3], dtype: int8}}
    outputs: {y: {shape: [1, 3, 2], dtype: int8}}
---
since: 19
attrs:
  saturate: {type: bool, default: true}
inputs:
  y_scale: {dtype: T1}
---
since: 21
attrs:
  block_size: {type: int, min: 0, default: 0}
  output_dtype: {type: dtype, choices: [Q], optional: true}
require:
  - check: per_block(y_scale, dims, axis, block_size)
    message: "y_scale {y_scale.shape} does not fit the slices or the blocks of {dims}"
  - shaped_like(y_zero_point, y_scale)
  - not given(output_dtype) or not given(y_zero_point) or output_dtype == Q
outputs:
  y: {dtype: output_dtype if given(output_dtype) else Q if given(y_zero_point) else uint8}
examples:
  - inputs: {x: [3, 5], y_scale: [3, 3]}
    attrs: {block_size: 2, output_dtype: int4}
    outputs: {y: {shape: [3, 5], dtype: int4}}
---
since: 23
attrs:
  precision: {type: dtype, optional: true}
inputs:
  y_scale: {dtype: [float32, int32, float16, bfloat16, float8_e8m0fnu since 24]}
