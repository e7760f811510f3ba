op: MaxPool
extends: microsoft.NhwcMaxPool
doc: The greatest element of each window, on channels in blocks.
rename: {x: X, y: Y}
attrs:
  storage_order: {type: int, choices: [0, 1], default: 0}
dtypes:
  T: [float32]
inputs:
  X: {layout: null}
require:
  - ...
  - len(spatial) == 2
outputs:
  Y: {layout: null}
reference:
  wrong:
    - {when: 0 in out, error: crashed, reason: It divides by the size of the output.}
  lenient:
    - {rule: pads cannot go with, reason: The pads are ignored.}
sample:
  X.shape: [[1, 16, 5, 6], [2, 32, 4, 3]]
examples:
  - inputs: {X: [1, 16, 8, 8]}
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}
    outputs: {Y: [1, 16, 4, 4]}
---
op: AveragePool
extends: MaxPool
doc: The mean of each window, on channels in blocks.
attrs:
  storage_order: null
  count_include_pad: {type: bool, default: false}
examples:
  - {inputs: {X: [1, 16, 8, 8]}, attrs: {kernel_shape: [3, 3]}, outputs: {Y: [1, 16, 6, 6]}}
---
op: [GlobalAveragePool, GlobalMaxPool]
doc: Pools each channel down to one element, on channels in blocks.
inputs:
  X: {shape: "(N, C, _, _)", dtype: float32}
outputs:
  Y: (N, C, 1, 1)
sample:
  X.shape: [[1, 16, 5, 6], [2, 32, 4, 3]]
examples:
  - {inputs: {X: [1, 16, 7, 7]}, outputs: {Y: [1, 16, 1, 1]}}
