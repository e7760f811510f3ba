op: LinearAttention
doc: Attention as a recurrence on one matrix for each head, which the next call carries on from.
attrs:
  q_num_heads: {type: int, min: 1}
  kv_num_heads: {type: int, min: 1}
  update_rule: {type: str, choices: [linear, gated, delta, gated_delta], default: gated_delta}
  state_window: {type: int, min: 0, default: 0, doc: How many of the last states are kept.}
  chunk_size: {type: int, default: 64}
  scale: {type: float, default: 0}
dtypes:
  T: [real]
  S: [real]
inputs:
  query: {shape: "(N, L, q_num_heads * Dk)", dtype: T}
  key: {shape: "(N, L, keys * Dk)", dtype: T}
  value: {shape: "(N, L, kv_num_heads * Dv)", dtype: T}
  past_state: {shape: "(*state,)", dtype: S, optional: true}
  decay: {shape: "(N, L, decays)", dtype: T, optional: true}
  beta: {shape: "(N, L, rates)", dtype: T, optional: true}
let:
  state: (*window(state_window), N, kv_num_heads, Dk, Dv)
require:
  - keys >= 1 and kv_num_heads % keys == 0
  - q_num_heads % kv_num_heads == 0 or kv_num_heads % q_num_heads == 0
  - given(decay) or update_rule in ("linear", "delta")
  - given(beta) or update_rule in ("linear", "gated")
  - not given(decay) or decays in (kv_num_heads, kv_num_heads * Dk)
  - not given(beta) or rates in (kv_num_heads, 1)
outputs:
  output: (N, L, max(q_num_heads, kv_num_heads) * Dv)
  present_state: {shape: state, dtype: S if given(past_state) else T}
reference:
  wrong:
    - when: given(past_state) and S != T
      error: Tensor type mismatch
      reason: The kernel for the CPU keeps the state in the dtype of the query.
examples:
  - inputs: {query: [2, 5, 32], key: [2, 5, 16], value: [2, 5, 6]}
    attrs: {q_num_heads: 4, kv_num_heads: 2, update_rule: linear}
    outputs: {output: [2, 5, 12], present_state: [2, 2, 8, 3]}
---
op: LinearAttentionGate
doc: Computes LinearAttention's decay from a, and its rate from b.
dtypes:
  T: [real]
inputs:
  a: {shape: "(*tokens, H)", dtype: T}
  dt_bias: {shape: (H), dtype: float32}
  decay_scale: {shape: (H), dtype: float32}
  b: {shape: "(*tokens, H)", dtype: T, optional: true}
require:
  - given(b) or output_count == 1
outputs:
  decay: a.shape
  beta: {shape: a.shape, optional: true}
reference:
  lenient:
    - {rule: its rank must be 1, reason: It counts only the elements.}
    - {rule: "b (", when: output_count == 1, reason: It is not read.}
examples:
  - {inputs: {a: [2, 7, 4], dt_bias: [4], decay_scale: [4]}, outputs: {decay: [2, 7, 4]}}
---
op: GatedDeltaNet
doc: Linear attention on sequences that may be packed end to end, with one state for each.
attrs:
  update_rule: {type: str, choices: [linear, gated, delta, gated_delta], default: gated_delta}
  gate_activation: {type: str, choices: [none, softplus, qwen, sigmoid, kda], default: none}
  beta_activation: {type: str, choices: [none, sigmoid], default: none}
  gate_lower_bound: {type: float, default: -5}
  qk_l2_norm: {type: bool, default: false}
  state_update_capacity: {type: int, min: 0, max: 8, default: 0}
  chunk_size: {type: int, min: 1, default: 64}
  scale: {type: float, default: 0}
dtypes:
  T: [real]
  TG: [real]
inputs:
  query: {dtype: T}
  key: {dtype: T, optional: true}
  value: {dtype: T, optional: true}
  cu_seqlens: {shape: (_), dtype: int32, optional: true}
  decay: {dtype: TG, optional: true}
  beta: {shape: "(*tokens, heads)", dtype: TG, optional: true}
  initial_state: {dtype: float32, optional: true}
  a_log: {shape: (heads), dtype: float32, optional: true}
  dt_bias: {dtype: float32, optional: true}
  capture_count: {shape: (N), dtype: int32, optional: true}
  state_update_active: {shape: (1), dtype: int32, optional: true}
cases:
  - when: given(key) and given(value)
    inputs:
      {query: "(*tokens, keys, Dk)", key: "(*tokens, keys, Dk)", value: "(*tokens, heads, Dv)"}
  - when: given(initial_state)
    doc: The query holds the keys and the values too.
    inputs: {query: "(*tokens, 2 * keys * Dk + heads * Dv)", initial_state: "(_, heads, Dv, Dk)"}
let:
  N: >-
    cu_seqlens.shape[0] - 1 if given(cu_seqlens) else tokens[0] if len(tokens) == 2
    else initial_state.shape[0] if given(initial_state) else 1
  decays: heads * Dk if given(decay) and decay.rank == len(tokens) + 2 else heads
require:
  - given(key) == given(value)
  - >-
    len(tokens) == 1 and (given(cu_seqlens) or given(initial_state))
    or len(tokens) == 2 and not given(cu_seqlens)
  - not given(initial_state) or initial_state.rank == 4
  - not given(initial_state) or initial_state.shape == (N, heads, Dv, Dk)
  - keys >= 1 and heads >= keys and heads % keys == 0
  - given(decay) == (update_rule in ("gated", "gated_delta"))
  - given(beta) == (update_rule in ("delta", "gated_delta"))
  - not given(decay) or decay.shape in ((*tokens, heads), (*tokens, heads, Dk))
  - given(capture_count) == (state_update_capacity > 0)
  - N >= 1
  - given(cu_seqlens) or prod(tokens) % max(N, 1) == 0
  - gate_lower_bound < 0
  - given(a_log) == (gate_activation != "none")
  - given(dt_bias) == given(a_log)
  - not given(dt_bias) or dt_bias.shape in ((heads,), (heads, Dk), (heads * Dk,))
  - not given(decay) or decay.dtype in (float32, T)
  - not given(beta) or beta.dtype in (float32, T)
outputs:
  output: (*tokens, heads, Dv)
  final_state: {shape: "(N, heads, Dv, Dk)", dtype: float32, optional: true}
  state_update:
    shape: (N, state_update_capacity * (decays + keys * Dk + heads * Dv))
    dtype: float32
    optional: true
reference:
  wrong:
    - {error: dt_bias, reason: It wants a bias for each key feature to go with such a decay.}
examples:
  - inputs: {query: [9, 2, 8], key: [9, 2, 8], value: [9, 4, 6], cu_seqlens: [4]}
    attrs: {update_rule: linear}
    output_count: 2
    outputs: {output: [9, 4, 6], final_state: [3, 4, 6, 8]}
