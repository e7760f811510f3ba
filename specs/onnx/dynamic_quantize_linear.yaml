op: DynamicQuantizeLinear
since: 11
doc: Quantizes to uint8, with the scale and zero point that cover the tensor's range.
inputs:
  x: {dtype: float32}
outputs:
  y: {shape: x.shape, dtype: uint8}
  y_scale: {shape: (), dtype: float32}
  y_zero_point: {shape: (), dtype: uint8}
examples:
  - inputs: {x: [3, 4]}
    outputs: {y: {shape: [3, 4], dtype: uint8}, y_scale: [], y_zero_point: []}
