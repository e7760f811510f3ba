op: SparseToDenseMatMul
extends: onnx.Gemm@11
doc: The scaled product of a sparse matrix and a dense one, each perhaps transposed.
attrs:
  beta: null
dtypes:
  T: [float32, float64, wide_integer]
inputs:
  C: null
require: []
reference:
  onnxruntime: "*"
  kernel: kernels:sparse
  wrong:
    - when: transA or transB
      error: ShapeInferenceError
      reason: Its shape inference does not transpose.
examples:
  - {inputs: {A: [8, 5], B: [3, 5]}, attrs: {transB: true}, outputs: {Y: [8, 3]}}
