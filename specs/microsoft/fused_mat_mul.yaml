op: TransposeMatMul
doc: The scaled matrix product, with the last two dims of either side perhaps swapped first.
attrs:
  alpha: {type: float, default: 1}
  transA: {type: bool, default: false}
  transB: {type: bool, default: false}
dtypes:
  T: [ieee, bfloat16]
inputs:
  A: {dtype: T}
  B: {dtype: T}
let:
  left: A.shape
  right: B.shape
outputs:
  Y: onnx.MatMul(transposed(left) if transA else left, transposed(right) if transB else right).shape
examples:
  - {inputs: {A: [2, 4, 5], B: [2, 3, 5]}, attrs: {transB: true}, outputs: {Y: [2, 4, 3]}}
---
op: FusedMatMul
extends: TransposeMatMul
doc: TransposeMatMul, in which the first dim of either side may first move behind its batch dims.
attrs:
  transBatchA: {type: bool, default: false}
  transBatchB: {type: bool, default: false}
let:
  left: (*A.shape[1:-1], *A.shape[:1], *A.shape[-1:]) if transBatchA else A.shape
  right: (*B.shape[1:-1], *B.shape[:1], *B.shape[-1:]) if transBatchB else B.shape
require:
  - not (transBatchA or transBatchB) or A.rank >= 3 and B.rank == A.rank
examples:
  - {inputs: {A: [4, 2, 5], B: [2, 5, 3]}, attrs: {transBatchA: true}, outputs: {Y: [2, 4, 3]}}
---
op: FusedMatMulActivation
extends: FusedMatMul
doc: FusedMatMul, followed by an activation.
attrs:
  activation: str
  activation_alpha: {type: float, optional: true}
  activation_beta: {type: float, optional: true}
  activation_gamma: {type: float, optional: true}
  activation_axis: {type: int, optional: true}
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {A: [4, 5], B: [5, 3]}, attrs: {activation: Softmax}, outputs: {Y: [4, 3]}}
---
op: GemmFastGelu
doc: Multiplies by a matrix, and applies FastGelu.
dtypes:
  T: [real]
inputs:
  X: {shape: "(*batch, M, K)", dtype: T}
  W: {shape: "(K, N)", dtype: T}
  bias: {shape: (N), dtype: T, optional: true}
outputs:
  Y: (*batch, M, N)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {X: [2, 7, 8], W: [8, 32]}, outputs: {Y: [2, 7, 32]}}
