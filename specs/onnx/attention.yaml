op: Attention
since: 23
doc: Scaled dot-product attention, in which query heads may share keys and values and a cache grows.
attrs:
  is_causal: {type: bool, default: false}
  kv_num_heads: {type: int, min: 0, optional: true}
  q_num_heads: {type: int, min: 0, optional: true}
  qk_matmul_output_mode: {type: int, choices: [0, 1, 2, 3], default: 0}
  scale: {type: float, optional: true}
  softcap: {type: float, default: 0.0}
  softmax_precision: {type: dtype, choices: [ieee, bfloat16], optional: true}
dtypes:
  T1: [ieee, bfloat16]
  T2: [ieee, bfloat16]
inputs:
  Q: {dtype: T1}
  K: {dtype: T1}
  V: {dtype: T2}
  attn_mask: {dtype: [numeric, bfloat16, bool], optional: true}
  past_key: {shape: "(N, kv_heads, past, D)", dtype: T1, optional: true}
  past_value: {shape: "(N, kv_heads, past, Dv)", dtype: T2, optional: true}
cases:
  - when: Q.rank == 3 and given(q_num_heads) and given(kv_num_heads)
    inputs:
      Q: (N, L, heads * D)
      K: (N, S, kv_heads * D)
      V: (N, S, kv_heads * Dv)
    let: {heads: q_num_heads, kv_heads: kv_num_heads}
    outputs: {Y: "(N, L, heads * Dv)"}
  - inputs:
      Q: (N, heads, L, D)
      K: (N, kv_heads, S, D)
      V: (N, kv_heads, S, Dv)
    require:
      # PyTorch exports 0 for a count that the shapes tell.
      - not given(q_num_heads) or q_num_heads in (0, heads)
      - not given(kv_num_heads) or kv_num_heads in (0, kv_heads)
    outputs: {Y: "(N, heads, L, Dv)"}
let:
  total: past + S if given(past_key) else S
require:
  - check: Q.rank != 3 or given(q_num_heads) and given(kv_num_heads)
    message: inputs of rank 3 need q_num_heads and kv_num_heads
  - given(past_key) == given(past_value)
  - check: kv_heads >= 1 and heads % kv_heads == 0
    message: "{heads} query heads cannot share {kv_heads} key heads evenly"
  # From opset 24 on, a mask that is too short is padded.
  - check: >-
      not given(attn_mask) or stretches_to(attn_mask.shape, (N, heads, L,
        min(attn_mask.shape[-1], total) if opset >= 24 and attn_mask.rank > 0 else total))
    message: attn_mask does not broadcast to {(N, heads, L, total)}
outputs:
  Y: {dtype: T1}
  present_key: {shape: "(N, kv_heads, total, D)", optional: true}
  present_value: {shape: "(N, kv_heads, total, Dv)", dtype: T2, optional: true}
  qk_matmul_output: {shape: "(N, heads, L, total)", optional: true}
reference:
  wrong:
    - when: given(attn_mask) and attn_mask.rank < 2
      reason: onnxruntime wants a mask of rank 2 or more.
    - when: Q.rank == 4 and given(q_num_heads)
      reason: The heads of Y are merged, as if the inputs had rank 3.
    - {when: "0 in (N, heads, L, S, D, Dv)", reason: Both kernels reshape empty tensors badly.}
  lenient:
    - rule: does not match
      when: 1 in (*Q.shape[:2], *K.shape[:2], *V.shape[:2])
      reason: The kernels may broadcast a lone sample or head.
    - {rule: "_num_heads in (0,", when: Q.rank == 4, reason: The counts may go unread.}
    - {rule: _num_heads must be at least 0, when: Q.rank == 4, reason: So may their signs.}
    - {rule: softmax_precision, reason: onnxruntime ignores it.}
    - rule: attn_mask does not broadcast
      when: given(attn_mask) and (attn_mask.rank > 4 or min(N, heads, L, total) <= 1)
      reason: The evaluator lets the mask stretch the scores.
examples:
  - {inputs: {Q: [2, 6, 4, 8], K: [2, 3, 5, 8], V: [2, 3, 5, 10]}, outputs: {Y: [2, 6, 4, 10]}}
  - inputs:
      Q: [2, 1, 48]
      K: [2, 1, 24]
      V: [2, 1, 30]
      past_key: [2, 3, 7, 8]
      past_value: [2, 3, 7, 10]
    attrs: {q_num_heads: 6, kv_num_heads: 3}
    output_count: 3
    outputs: {Y: [2, 1, 60], present_key: [2, 3, 8, 8], present_value: [2, 3, 8, 10]}
---
since: 24
inputs:
  nonpad_kv_seqlen: {shape: "(N,)", dtype: int64, values: {min: 0, max: total}, optional: true}
require:
  - ...
  - not (given(nonpad_kv_seqlen) and given(past_key))
reference:
  lenient:
    - ...
    - rule: nonpad_kv_seqlen.value
      when: given(nonpad_kv_seqlen) and any(n < 0 or n > total for n in nonpad_kv_seqlen.value)
      reason: The evaluator masks by any length.
    - {rule: "(N,): its rank must be 1", reason: It reshapes the lengths too.}
examples:
  - inputs: {Q: [2, 3, 4, 8], K: [2, 3, 6, 8], V: [2, 3, 6, 8], attn_mask: [4, 5]}
    outputs: {Y: [2, 3, 4, 8]}
---
since: 25
attrs:
  left_window_size: {type: int, min: -1, default: -1}
  right_window_size: {type: int, min: -1, default: -1}
require:
  - ...
  - Q.rank == 3 or not (given(q_num_heads) or given(kv_num_heads))
  - {check: output_count != 2, message: present_key and present_value come together}
reference:
  wrong:
    - ...
    - when: given(nonpad_kv_seqlen) and output_count > 1
      reason: The present cache must be left out then, and a count of outputs cannot say so.
