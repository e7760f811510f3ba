op: [QLinearAdd, QLinearMul]
doc: Adds or multiplies two quantized tensors, which broadcast, and quantizes the result.
dtypes:
  T: [byte]
inputs:
  A: {dtype: T}
  A_scale: {dtype: float32}
  A_zero_point: {dtype: T, optional: true}
  B: {dtype: T}
  B_scale: {dtype: float32}
  B_zero_point: {dtype: T, optional: true}
  C_scale: {dtype: float32}
  C_zero_point: {dtype: T, optional: true}
require:
  - per_tensor(A_scale, A_zero_point)
  - per_tensor(B_scale, B_zero_point)
  - per_tensor(C_scale, C_zero_point)
outputs:
  C: broadcast(A.shape, B.shape)
reference:
  wrong:
    - {error: Input data type does not match, reason: Its shape inference needs the zero points.}
    - error: Scale and Zero-point must be a scalar
      reason: It takes no vector of one for a scalar.
sample:
  A_scale.rank: [0]
  A_zero_point.rank: [0]
  B_scale.rank: [0]
  B_zero_point.rank: [0]
  C_scale.rank: [0]
  C_zero_point.rank: [0]
examples:
  - {inputs: {A: [2, 1], A_scale: [], B: [3], B_scale: [], C_scale: []}, outputs: {C: [2, 3]}}
