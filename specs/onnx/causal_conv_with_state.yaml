op: CausalConvWithState
since: 27
doc: Convolves each channel with its own past, and hands on the samples that the next call needs.
attrs:
  activation: {type: str, choices: [none, silu, swish], default: none}
dtypes:
  T: [float16, float32, bfloat16]
inputs:
  input: {shape: "(N, C, L)", dtype: T}
  weight: {shape: "(C, 1, K)", dtype: T}
  bias: {shape: "(C,)", dtype: T, optional: true}
  past_state: {shape: "(N, C, history)", dtype: T, optional: true}
let:
  history: K - 1
require:
  - K >= 1
outputs:
  output: (N, C, L)
  present_state: (N, C, history)
reference:
  wrong:
    - {when: C == 0, reason: onnxruntime divides by the number of channels.}
examples:
  - inputs: {input: [2, 4, 1], weight: [4, 1, 3], past_state: [2, 4, 2]}
    outputs: {output: [2, 4, 1], present_state: [2, 4, 2]}
---
since: 29
attrs:
  dilation: {type: int, min: 1, default: 1}
let:
  history: (K - 1) * dilation
examples:
  - inputs: {input: [2, 4, 8], weight: [4, 1, 3]}
    attrs: {dilation: 3}
    outputs: {output: [2, 4, 8], present_state: [2, 4, 6]}
