op: QuantizeLinear
extends: onnx.QuantizeLinear@13
doc: ONNX's QuantizeLinear, with integers of 4 and 16 bits at any opset.
attrs:
  axis: {default: null, optional: true}
dtypes:
  T1: [float16, float32]
  Q: [byte, int16, uint16, int4, uint4]
inputs:
  y_scale: {dtype: T1}
require:
  - per_slice(y_scale, dims, axis if given(axis) else 1)
  - shaped_like(y_zero_point, y_scale)
examples:
  - inputs: {x: [2, 3], y_scale: [], y_zero_point: {shape: [], dtype: uint16}}
    outputs: {y: {shape: [2, 3], dtype: uint16}}
---
op: DequantizeLinear
extends: onnx.DequantizeLinear@13
doc: ONNX's DequantizeLinear, with integers of 4 and 16 bits at any opset.
attrs:
  axis: {default: null, optional: true}
dtypes:
  T1: [byte, int16, uint16, int32, int4, uint4]
  T2: [float16, float32]
require:
  - per_slice(x_scale, dims, axis if given(axis) else 1)
  - shaped_like(x_zero_point, x_scale)
examples:
  - inputs: {x: {shape: [2, 3], dtype: int16}, x_scale: {shape: [2], dtype: float32}}
    attrs: {axis: 0}
    outputs: {y: {shape: [2, 3], dtype: float32}}
