op: ReorderInput
doc: Stores an image's channels in blocks. The processor decides whether these hold 8 or 16.
attrs:
  channels_last: {type: bool, default: false}
inputs:
  X: {dtype: float32}
cases:
  - {when: channels_last, inputs: {X: "(N, *spatial, C)"}}
  - {inputs: {X: "(N, C, *spatial)"}}
require:
  - len(spatial) == 2
  - C % 4 == 0
outputs:
  Y: (N, unknown(min=ceil_div(C, 8) * 8, max=ceil_div(C, 16) * 16), *spatial)
examples:
  - {inputs: {X: [1, 7, 7, 32]}, attrs: {channels_last: true}, outputs: {Y: [1, 32, 7, 7]}}
---
op: ReorderOutput
doc: Takes an image's channels out of their blocks, and drops those that were padding.
attrs:
  channels: {type: int, min: 1, max: C, default: 0}
  channels_last: {type: bool, default: false}
inputs:
  X: {shape: "(N, C, *spatial)", dtype: float32}
require:
  - len(spatial) == 2
outputs:
  Y: (N, *spatial, channels) if channels_last else (N, channels, *spatial)
reference:
  wrong:
    - {when: C - channels >= 8, error: block-aligned, reason: It drops less than one block.}
sample:
  X.shape: [[1, 16, 2, 3], [2, 32, 5, 1]]
examples:
  - {inputs: {X: [1, 32, 7, 7]}, attrs: {channels: 24}, outputs: {Y: [1, 24, 7, 7]}}
