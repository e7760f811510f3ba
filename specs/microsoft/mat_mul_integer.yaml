op: MatMulInteger16
extends: onnx.MatMul
doc: Multiplies matrices of 16-bit integers into 32-bit sums.
dtypes: {T: null, T1: [int16, uint16], T2: [int16, uint16]}
inputs:
  A: {dtype: T1}
  B: {dtype: T2}
outputs:
  Y: {dtype: uint32 if T1 == uint16 and T2 == uint16 else int32}
examples:
  - {inputs: {A: [4, 3], B: [3, 2]}, outputs: {Y: [4, 2]}}
---
op: DynamicQuantizeMatMul
doc: Quantizes A by its own range, multiplies by a quantized B, and adds a bias to the floats.
dtypes:
  T2: [byte]
inputs:
  A: {dtype: float32}
  B: {dtype: T2}
  b_scale: {dtype: float32}
  b_zero_point: {dtype: T2, optional: true}
  bias: {dtype: float32, optional: true}
let:
  out: onnx.MatMul(A.shape, B.shape).shape
require:
  - for_columns(b_zero_point, B)
  - is_scalar(b_scale) or stretches_to(b_scale.shape, out)
  - not given(bias) or numel(bias) == (B.shape[-1] if B.rank > 1 else 1)
outputs:
  Y: {shape: out, dtype: float32}
reference:
  wrong:
    - {when: numel(A) == 0, error: crashed, reason: It crashes on an empty input.}
    - error: Per-column quantization
      reason: It wants a scale for each column shaped like the zero point.
  lenient:
    - {rule: stretches_to, reason: A larger scale stretches the product.}
    - {rule: numel(bias), when: numel(B) == 0, reason: There is nothing to add it to.}
examples:
  - {inputs: {A: [2, 4, 3], B: [3, 5], b_scale: [5]}, outputs: {Y: [2, 4, 5]}}
---
op: MatMulIntegerToFloat
extends: DynamicQuantizeMatMul
doc: Multiplies two quantized matrices, and adds a bias to the floats.
dtypes:
  T1: [byte]
  T3: [float16, float32]
inputs:
  A: {dtype: T1}
  B: {}
  a_scale: {dtype: T3}
  b_scale: {dtype: T3}
  a_zero_point: {dtype: T1, optional: true}
  b_zero_point: {}
  bias: {dtype: T3}
require:
  - ...
  - scalar_if_given(a_zero_point)
  - is_scalar(a_scale) or stretches_to(a_scale.shape, out)
outputs:
  Y: {dtype: T3}
examples:
  - {inputs: {A: [4, 3], B: [3, 5], a_scale: [], b_scale: [5]}, outputs: {Y: [4, 5]}}
