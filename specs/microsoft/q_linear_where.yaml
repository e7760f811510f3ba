op: QLinearWhere
doc: Picks from one of two quantized tensors by a condition. The three broadcast.
dtypes:
  T: [byte]
inputs:
  condition: {dtype: bool}
  X: {dtype: T}
  x_scale: {dtype: float32}
  x_zero_point: {dtype: T}
  Y: {dtype: T}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: T}
  z_scale: {dtype: float32}
  z_zero_point: {dtype: T}
require:
  - per_tensor(x_scale, x_zero_point)
  - per_tensor(y_scale, y_zero_point)
  - per_tensor(z_scale, z_zero_point)
outputs:
  Z: {shape: "broadcast(condition.shape, X.shape, Y.shape)", dtype: T}
reference:
  lenient:
    - {rule: per_tensor, reason: The first element is taken.}
examples:
  - inputs:
      {condition: [2, 1], X: [3], x_scale: [], x_zero_point: [], Y: [], y_scale: [],
       y_zero_point: [],
       z_scale: [], z_zero_point: []}
    outputs: {Z: [2, 3]}
