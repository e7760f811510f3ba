op: GatedAdd
doc: >-
  Adds Y to X, each row of it scaled by a gate. With a weight, the gate is first projected to one
  number.
dtypes:
  T: [real]
inputs:
  X: {shape: "(*rows, C)", dtype: T}
  Y: {shape: "(*rows, C)", dtype: T}
  gate: {shape: "(*rows, K)", dtype: T}
  gate_weight: {shape: "(K, 1)", dtype: T, optional: true}
require:
  - C >= 1
  - given(gate_weight) or K == 1
outputs:
  output: (*rows, C)
examples:
  - {inputs: {X: [7, 8], Y: [7, 8], gate: [7, 1]}, outputs: {output: [7, 8]}}
---
op: GatedRMSNorm
doc: Divides each head by its root mean square, scales it, and multiplies by an activated gate.
attrs:
  activation: {type: str, choices: [silu, swish, sigmoid], default: silu}
  epsilon: {type: float, default: 1.0e-5}
dtypes:
  T: [real]
inputs:
  X: {shape: "(*rows, heads * C)", dtype: T}
  scale: {shape: (C), dtype: T}
  gate: {shape: "(*rows, heads * C)", dtype: T}
outputs:
  Y: X.shape
reference:
  lenient:
    - {rule: its rank must be 1, reason: It counts only the elements.}
examples:
  - {inputs: {X: [7, 32], scale: [8], gate: [7, 32]}, outputs: {Y: [7, 32]}}
---
op: ScaledSiLU
doc: Scales each element, and multiplies the result by its own sigmoid.
attrs:
  alpha: {type: float, default: 1}
dtypes:
  T: [real]
inputs:
  X: {dtype: T}
  scale: {shape: (), dtype: real, optional: true, doc: It overrides alpha.}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
---
op: EngramGate
doc: Gates a token's value for each branch, by how well that branch's key and query agree.
attrs:
  epsilon: {type: float, default: 1.0e-5}
dtypes:
  T: [real]
inputs:
  key: {shape: "(B, S, C, H)", dtype: T}
  query: {shape: "(B, S, C, H)", dtype: T}
  value: {shape: "(B, S, H)", dtype: T}
  key_norm_scale: {shape: "(C, H)", dtype: T}
  query_norm_scale: {shape: "(C, H)", dtype: T}
  conv_norm_scale: {shape: "(C, H)", dtype: T, optional: true}
require:
  - given(conv_norm_scale) or output_count == 1
outputs:
  output: (B, S, C, H)
  gated_value_normed: {shape: "(B, S, C, H)", optional: true}
examples:
  - inputs:
      {key: [1, 7, 2, 8], query: [1, 7, 2, 8], value: [1, 7, 8], key_norm_scale: [2, 8],
       query_norm_scale: [2, 8]}
    outputs: {output: [1, 7, 2, 8]}
---
op: SwiGLU
doc: >-
  Multiplies one half of a projection by the swish of the other. The halves may come as one tensor.
attrs:
  activation_alpha: {type: float, default: 1}
  activation_beta: {type: float, default: 0}
  limit: {type: float, default: 0}
  round_activation: {type: bool, default: false}
dtypes:
  T: [real]
inputs:
  gate: {shape: "(*rows, halves * C)", dtype: T}
  up: {shape: "(*rows, C)", dtype: T, optional: true}
let:
  halves: 1 if given(up) else 2
outputs:
  output: (*rows, C)
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {gate: [7, 16]}, outputs: {output: [7, 8]}}
