op: FusedGemm
extends: onnx.Gemm@11
doc: Gemm, followed by an activation.
attrs:
  activation: {type: str, optional: true}
  activation_alpha: {type: float, optional: true}
  activation_beta: {type: float, optional: true}
  activation_gamma: {type: float, optional: true}
dtypes:
  T: [ieee, wide_integer]
sample:
  activation: [Relu, Tanh]
examples:
  - {inputs: {A: [8, 5], B: [5, 3], C: [3]}, attrs: {activation: Relu}, outputs: {Y: [8, 3]}}
---
op: QGemm
extends: onnx.Gemm@11
doc: Gemm on quantized matrices. The result is quantized too if it has a scale.
attrs:
  beta: null
dtypes: {T: null, TA: [byte], TB: [byte], TYZ: [byte]}
inputs:
  A: {dtype: TA}
  a_scale: {dtype: float32}
  a_zero_point: {dtype: TA}
  B: {dtype: TB}
  b_scale: {dtype: float32}
  b_zero_point: {dtype: TB}
  C: {dtype: int32}
  y_scale: {dtype: float32, optional: true}
  y_zero_point: {dtype: TYZ, optional: true}
require:
  - ...
  - per_tensor(a_scale, a_zero_point)
  - per_channel(b_scale, N)
  - b_zero_point.shape == b_scale.shape
  - given(y_scale) == given(y_zero_point)
  - scalar_if_given(y_scale)
  - scalar_if_given(y_zero_point)
outputs:
  Y: {dtype: TYZ if given(y_zero_point) else float32}
reference:
  lenient:
    - rule: given(y_scale) ==
      when: given(y_scale)
      reason: It writes bytes into a tensor of floats.
    - rule: given(y_scale) ==
      when: given(y_zero_point)
      reason: It writes floats into a tensor of bytes.
examples:
  - inputs: {A: [8, 5], a_scale: [], a_zero_point: [], B: [5, 3], b_scale: [3], b_zero_point: [3]}
    outputs: {Y: {shape: [8, 3], dtype: float32}}
---
op: GemmFloat8
extends: onnx.Gemm@11
doc: Gemm on matrices of 8-bit floats, each with a scale, followed by an activation.
attrs:
  beta: {default: 0}
  activation: {type: str, optional: true}
  dtype: {type: dtype, choices: [real, float8_e4m3fn, float8_e5m2], default: float32}
dtypes:
  T: null
  TA: [real, float8_e4m3fn, float8_e5m2]
  TB: [real, float8_e4m3fn, float8_e5m2]
inputs:
  A: {dtype: TA}
  B: {dtype: TB}
  C: {dtype: real}
  scaleA: {dtype: float32, optional: true}
  scaleB: {dtype: float32, optional: true}
  scaleY: {dtype: float32, optional: true}
outputs:
  Y: {dtype: dtype}
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {A: [8, 5], B: [3, 5]}, attrs: {transB: true}, outputs: {Y: [8, 3]}}
