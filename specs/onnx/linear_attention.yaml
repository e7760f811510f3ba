op: LinearAttention
since: 27
doc: Attention as a recurrence on one matrix for each head, which the next call carries on from.
attrs:
  chunk_size: {type: int, default: 64}
  kv_num_heads: {type: int, min: 1}
  q_num_heads: {type: int, min: 1}
  scale: {type: float, default: 0.0}
  update_rule: {type: str, choices: [linear, gated, delta, gated_delta], default: gated_delta}
dtypes:
  T: [float16, float32, bfloat16]
  S: [float16, float32, bfloat16]
inputs:
  query: {shape: "(N, L, q_num_heads * Dk)", dtype: T}
  key: {shape: "(N, L, kv_num_heads * Dk)", dtype: T}
  value: {shape: "(N, L, heads * Dv)", dtype: T}
  past_state: {shape: "(N, heads, Dk, Dv)", dtype: S, optional: true}
  decay: {shape: "(N, L, decays)", dtype: T, optional: true}
  beta: {shape: "(N, L, rates)", dtype: T, optional: true}
let:
  heads: kv_num_heads
  state_type: S if given(past_state) else T
require:
  - Dk >= 1 and Dv >= 1
  - q_num_heads % kv_num_heads == 0
  - given(decay) == (update_rule in ("gated", "gated_delta"))
  - given(beta) == (update_rule in ("delta", "gated_delta"))
  - not given(decay) or decays in (heads, heads * Dk)
  - not given(beta) or rates in (heads, 1)
outputs:
  output: (N, L, q_num_heads * Dv)
  present_state: {shape: "(N, heads, Dk, Dv)", dtype: state_type}
reference:
  lenient:
    - {rule: Dv >= 1, when: Dk * Dv == 0, reason: The evaluator takes heads of no size.}
examples:
  - inputs: {query: [2, 5, 32], key: [2, 5, 16], value: [2, 5, 6]}
    attrs: {q_num_heads: 4, kv_num_heads: 2, update_rule: linear}
    outputs: {output: [2, 5, 12], present_state: [2, 2, 8, 3]}
---
since: 29
attrs:
  v_num_heads: {type: int, min: 0, default: 0}
let:
  heads: v_num_heads if v_num_heads > 0 else kv_num_heads
cases:
  - when: v_num_heads > 0
    require:
      - q_num_heads == kv_num_heads
      - v_num_heads % kv_num_heads == 0
    outputs: {output: "(N, L, v_num_heads * Dv)"}
  - doc: There are as many value heads as key heads.
outputs:
  states: {shape: "(N, L, heads, Dk, Dv)", dtype: state_type, optional: true}
examples:
  - inputs: {query: [2, 5, 16], key: [2, 5, 16], value: [2, 5, 18], beta: [2, 5, 1]}
    attrs: {q_num_heads: 2, kv_num_heads: 2, v_num_heads: 6, update_rule: delta}
    output_count: 3
    outputs: {output: [2, 5, 18], present_state: [2, 6, 8, 3], states: [2, 5, 6, 8, 3]}
