op: CausalConvWithState
doc: Convolves each channel with its own past, and hands on the samples that the next call needs.
attrs:
  ndim: {type: int, choices: [1, 2, 3], default: 1}
  dilation: {type: int, min: 1, default: 1}
  activation: {type: str, choices: [none, silu, swish], default: none}
  channels_last: {type: bool, default: false}
  state_channels_last: {type: int, choices: [-1, 0, 1], default: -1}
  state_length: {type: int, min: 0, default: 0}
  state_window: {type: int, min: 0, max: 8, default: 0, doc: How many of the last states are kept.}
  state_update_capacity: {type: int, min: 0, max: 8, default: 0}
  input_channel_offset: {type: int, min: 0, default: 0}
  input_channels: {type: int, min: 0, default: 0, doc: With 0 all are convolved.}
dtypes:
  T: [real]
inputs:
  input: {dtype: T}
  weight: {shape: "(C, 1, *across, K)", dtype: T}
  bias: {shape: (C), dtype: T, optional: true}
  past_state: {shape: "(*state,)", dtype: T, optional: true}
cases:
  - when: channels_last
    inputs: {input: "(N, L, *all_channels)"}
    let:
      channels: (input_channels,) if input_channels > 0 else all_channels
      kept: (N, *channels, history) if state_channels_last == 0 else (N, history, *channels)
    require: [ndim == 1, len(all_channels) >= 1, prod(channels) == C]
    outputs: {output: "(N, L, *channels)"}
  - inputs: {input: "(N, C, *others, L)"}
    let:
      kept: (N, history, C) if state_channels_last == 1 else (N, C, *others, history)
    require: [len(others) == ndim - 1]
    outputs: {output: input.shape}
let:
  history: state_length if state_length > 0 else (K - 1) * dilation
  state: (*window(state_window), *kept)
require:
  - len(across) == ndim - 1
  - K >= 1
  - history >= (K - 1) * dilation
  - output_count < 3 or state_update_capacity > 0
outputs:
  output: {dtype: T}
  present_state: state
  state_update: {shape: "(N, state_update_capacity, C)", optional: true}
reference:
  wrong:
    - when: >-
        state_channels_last != -1 or state_length + state_update_capacity > 0
        or input_channel_offset + input_channels > 0
      reason: These attributes are for CUDA, which has limits of its own on them.
examples:
  - inputs: {input: [2, 4, 1], weight: [4, 1, 3], past_state: [2, 4, 2]}
    outputs: {output: [2, 4, 1], present_state: [2, 4, 2]}
---
op: VarlenCausalConvWithState
doc: CausalConvWithState on sequences that are packed end to end, with one state for each.
attrs:
  dilation: {type: int, min: 1, default: 1}
  activation: {type: str, choices: [none, silu, swish], default: none}
  state_update_capacity: {type: int, min: 0, max: 8, default: 0}
  group_size: {type: int, min: 1, default: 1}
  delta_offset: {type: int, min: 0, default: 0}
dtypes:
  T: [real]
inputs:
  input: {shape: "(tokens, C)", dtype: T}
  weight: {shape: "(C, 1, K)", dtype: T}
  cumulative_sequence_length: {shape: (N + 1), dtype: int32}
  bias: {shape: (C), dtype: T, optional: true}
  initial_state: {shape: "(N, C, history)", dtype: T}
  capture_count: {shape: (N), dtype: int32, optional: true}
  kernel_delta: {shape: "(tokens, _, C // group_size)", dtype: T, optional: true}
  previous_mask: {shape: "(tokens, 1)", dtype: T, optional: true}
let:
  history: (K - 1) * dilation
require:
  - K >= 1
  - 1 <= N <= tokens
  - given(capture_count) == (state_update_capacity > 0)
  - given(kernel_delta) == given(previous_mask)
  - given(kernel_delta) or group_size == 1 and delta_offset == 0
outputs:
  output: (tokens, C)
  final_state: (N, C, history)
  state_update: {shape: "(N, state_update_capacity, C)", optional: true}
reference:
  wrong:
    - when: given(kernel_delta)
      reason: It is for CUDA, which has limits of its own on it.
examples:
  - inputs:
      {input: [9, 4], weight: [4, 1, 3], cumulative_sequence_length: [3], initial_state: [2, 4, 2]}
    outputs: {output: [9, 4], final_state: [2, 4, 2]}
