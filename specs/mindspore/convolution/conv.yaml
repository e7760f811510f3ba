op: Conv1DExt
doc: Slides filters over the spatial dims, each over one group of the channels. The batch dim is optional.
attrs:
  stride: {type: ints, repeat: 1, min: 1, default: [1]}
  padding: {type: ints, repeat: 1, min: 0, default: [0]}
  dilation: {type: ints, repeat: 1, min: 1, default: [1]}
  groups: {type: int, min: 1, default: 1}
inputs:
  input: {shape: "(*dims)", dtype: all}
  weight: {shape: "(M, C, *kernel)", dtype: all}
  bias: {shape: "(M)", dtype: all, optional: true}
let:
  spatial_rank: 1
  # One number serves all the dims.
  counts: >-
    (window_count(dims[i - spatial_rank] + 2 * padding[i % len(padding)],
                  span(kernel[i], dilation[i % len(dilation)]), stride[i % len(stride)])
     for i in range(spatial_rank))
  lengths: (len(stride), len(padding), len(dilation))
  channels: dims[-spatial_rank - 1]
require:
  - spatial_rank + 1 <= len(dims) <= spatial_rank + 2
  - len(kernel) == spatial_rank
  - check: all(n == 1 or n == spatial_rank for n in lengths)
    message: a list must have one number, or one for each spatial dim
  - check: channels == C * groups
    message: the input has {channels} channels, but the filters read {C * groups}
  - check: M % groups == 0
    message: the {M} filters are not divisible into {groups} groups
  - check: all(k >= 1 for k in kernel)
    message: the kernel {kernel} is empty
  - check: all(n >= 1 for n in counts)
    message: the kernel {kernel} does not fit in {dims}
outputs:
  output: (*dims[:-spatial_rank - 1], M, *counts)
reference: none
examples:
  - {inputs: {input: [2, 4, 9], weight: [6, 2, 3]}, attrs: {stride: 2, groups: 2}, outputs: {output: [2, 6, 4]}}
---
op: Conv2DExt
extends: Conv1DExt
let: {spatial_rank: 2}
---
op: Conv3DExt
extends: Conv1DExt
let: {spatial_rank: 3}
---
op: Conv1DPadding
extends: Conv1DExt
doc: A convolution that either pads so as to keep the spatial dims, or does not pad.
attrs:
  padding: {type: str, repeat: null, min: null, choices: {same: 1, valid: 2}, default: valid}
let:
  counts: >-
    (dims[i - spatial_rank] if padding == "same"
     else window_count(dims[i - spatial_rank], span(kernel[i], dilation[i % len(dilation)]),
                       stride[i % len(stride)])
     for i in range(spatial_rank))
  lengths: (len(stride), len(dilation))
require:
  - ...
  - check: padding == "valid" or all(s == 1 for s in stride)
    message: the padding "same" needs a stride of 1
---
op: Conv2DPadding
extends: Conv1DPadding
let: {spatial_rank: 2}
---
op: Conv3DPadding
extends: Conv1DPadding
let: {spatial_rank: 3}
