op: DequantizeLinear
since: 10
doc: Subtracts a zero point and multiplies by a scale, of the tensor, of a slice or of a block.
dtypes:
  T1: [quantized, int32]
  T2: [float32, float16 since 19, bfloat16 since 19, float8_e8m0fnu since 24]
inputs:
  x: {shape: "(*dims,)", dtype: T1}
  x_scale: {dtype: T2}
  x_zero_point: {dtype: T1, optional: true}
require:
  - is_scalar(x_scale)
  - shaped_like(x_zero_point, x_scale)
outputs:
  y: {shape: dims, dtype: T2}
reference:
  lenient:
    - {rule: is_scalar(x_scale), reason: The kernels scale each slice at every opset.}
examples:
  - inputs: {x: {shape: [4], dtype: uint8}, x_scale: {shape: [], dtype: float32}}
    outputs: {y: {shape: [4], dtype: float32}}
---
since: 13
attrs:
  axis: {type: int, default: 1}
require:
  - per_slice(x_scale, dims, axis)
  - shaped_like(x_zero_point, x_scale)
reference: null
---
since: 21
attrs:
  block_size: {type: int, min: 0, default: 0}
require:
  - check: per_block(x_scale, dims, axis, block_size)
    message: "x_scale {x_scale.shape} does not fit the slices or the blocks of {dims}"
  - shaped_like(x_zero_point, x_scale)
examples:
  - {inputs: {x: [3, 5], x_scale: [3, 3]}, attrs: {block_size: 2}, outputs: {y: [3, 5]}}
---
since: 23
attrs:
  output_dtype: {type: dtype, choices: [float32, float16, bfloat16], optional: true}
require:
  - ...
  - given(output_dtype) or T2 != float8_e8m0fnu
outputs:
  y: {dtype: output_dtype if given(output_dtype) else T2}
examples:
  - inputs: {x: [4], x_scale: []}
    attrs: {output_dtype: float16}
    outputs: {y: {shape: [4], dtype: float16}}
