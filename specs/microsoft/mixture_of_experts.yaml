op: MoE
doc: Sends each token through the k feed-forward experts that its router scores highest.
attrs:
  k: {type: int, min: 1, max: E, default: 1}
  activation_type:
    {type: str, choices: [relu, relu2, gelu, silu, swiglu, geglu, identity], default: relu}
  activation_alpha: {type: float, default: 1}
  activation_beta: {type: float, default: 0}
  swiglu_fusion: {type: int, choices: [0, 1, 2], default: 0}
  swiglu_limit: {type: float, optional: true}
  swiglu_limit_after_activation: {type: bool, default: false}
  normalize_routing_weights: {type: bool, default: false}
  use_sparse_mixer: {type: bool, default: false}
dtypes:
  T: [real]
inputs:
  input: {shape: "(*tokens, H)", dtype: T}
  router_probs: {shape: "(prod(tokens), E)", dtype: T}
  fc1_experts_weights: {shape: "(E, _, last)", dtype: T}
  fc1_experts_bias: {shape: "(E, wide)", dtype: T, optional: true}
  fc2_experts_weights: {shape: "(E, first, _)", dtype: T}
  fc2_experts_bias: {shape: "(E, H)", dtype: T, optional: true}
  fc3_experts_weights: {shape: "(E, _, _)", dtype: T, optional: true}
  fc3_experts_bias: {shape: "(E, inner)", dtype: T, optional: true}
cases:
  - when: last == H and first == H
    inputs: {fc1_experts_weights: "(_, wide, _)", fc2_experts_weights: "(_, _, inner)"}
  - doc: Older exporters give each matrix the shape of its transpose.
    inputs: {fc1_experts_weights: "(_, H, wide)", fc2_experts_weights: "(_, inner, H)"}
require:
  - len(tokens) in (1, 2)
  - wide == inner or wide == 2 * inner and activation_type in ("swiglu", "geglu")
outputs:
  output: (*tokens, H)
reference:
  wrong:
    - when: activation_type == "swiglu" and wide == inner
      reason: Only the kernel for CUDA takes the gate apart.
examples:
  - inputs:
      {input: [2, 7, 8], router_probs: [14, 4], fc1_experts_weights: [4, 32, 8],
       fc2_experts_weights: [4, 8, 32]}
    attrs: {k: 2}
    outputs: {output: [2, 7, 8]}
---
op: QMoE
extends: MoE
doc: MoE with quantized experts. How their weights are packed depends on the format and the device.
attrs:
  quant_type: {type: str, default: int}
  expert_weight_bits: {type: int, choices: [2, 3, 4, 8], default: 4}
  fc1_expert_weight_bits: {type: int, optional: true}
  fc2_expert_weight_bits: {type: int, optional: true}
  fc3_expert_weight_bits: {type: int, optional: true}
  block_size: {type: int, optional: true}
  weights_prepacked: {type: int, default: -1}
  accuracy_level: {type: int, default: 0}
dtypes:
  T1: [uint8, float8_e4m3fn]
  T2: [real, float8_e8m0fnu, float8_e4m3fn]
inputs:
  input: {}
  router_probs: {}
  fc1_experts_weights: {shape: "(E, _, _)", dtype: T1}
  fc1_scales: {shape: "(E, *_)", dtype: T2, optional: true}
  fc1_experts_bias: {shape: "(E, _)"}
  fc2_experts_weights: {shape: "(E, _, _)", dtype: T1}
  fc2_scales: {shape: "(E, *_)", dtype: T2, optional: true}
  fc2_experts_bias: {}
  fc3_experts_weights: {dtype: T1}
  fc3_scales: {dtype: T2, optional: true}
  fc3_experts_bias: {shape: "(E, _)"}
  fc1_zero_points: {dtype: T1, optional: true}
  fc2_zero_points: {dtype: T1, optional: true}
  fc3_zero_points: {dtype: T1, optional: true}
  router_weights: {shape: "(prod(tokens), E)", dtype: T, optional: true}
  fc1_global_scale: {dtype: float32, optional: true}
  fc2_global_scale: {dtype: float32, optional: true}
  fc1_act_scale: {dtype: float32, optional: true}
  fc2_act_scale: {dtype: float32, optional: true}
  fc1_act_block_scale: {dtype: T2, optional: true}
  fc2_act_block_scale: {dtype: T2, optional: true}
cases: null
require:
  - len(tokens) in (1, 2)
reference:
  onnxruntime: "*"
  kernel: kernels:quantized_experts
  wrong: null
  lenient:
    - {rule: _scales, reason: The test puts experts of its own in their place.}
    - {rule: fc1_experts_bias, reason: The test puts experts of its own in their place.}
    - {rule: fc3_, reason: The test puts experts of its own in their place.}
examples:
  - inputs:
      {input: [2, 7, 8], router_probs: [14, 4], fc1_experts_weights: [4, 32, 4],
       fc2_experts_weights: [4, 8, 16]}
    outputs: {output: [2, 7, 8]}
---
op: MoEGroupRouter
doc: >-
  Scores the experts for each token, keeping the best of the best groups, or else giving all the
  scores.
attrs:
  top_k: {type: int, min: 1, max: E}
  n_group: {type: int, min: 1, default: 1}
  topk_group: {type: int, min: 1, max: n_group, default: 1}
  group_topk: {type: int, min: 1, default: 2}
  router_sentinel: {type: float, default: -10000}
dtypes:
  T: [real]
inputs:
  logits: {shape: "(*tokens, width)", dtype: T}
  expert_bias: {shape: (E), dtype: float32}
  projection_weight: {shape: "(E, width)", dtype: T, optional: true}
require:
  - given(projection_weight) or width == E
  - E % n_group == 0
  - len(tokens) >= 1
  - output_count != 2
  - not given(projection_weight) or len(tokens) == 1 and output_count == 3
outputs:
  router_probs: {shape: "(prod(tokens), E)", optional: true}
  selection_scores: {shape: "(prod(tokens), E)", dtype: float32, optional: true}
  router_weights: {shape: "(prod(tokens), E)", dtype: float32, optional: true}
reference:
  wrong:
    - {when: output_count == 3, reason: The node must then leave its first output without a name.}
  lenient:
    - {rule: its rank must be 1, reason: It counts only the elements.}
examples:
  - inputs: {logits: [2, 7, 8], expert_bias: [8]}
    attrs: {top_k: 2}
    outputs: {router_probs: [14, 8]}
