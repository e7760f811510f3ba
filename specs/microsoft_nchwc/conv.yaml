op: Conv
extends: microsoft.FusedConv
doc: FusedConv on channels in blocks.
rename: {Z: Sum}
dtypes:
  T: [float32]
require:
  - ...
  - len(spatial) == 2
sample:
  X.shape: [[1, 16, 5, 6], [2, 32, 4, 3]]
  W.shape: [[16, 16, 3, 3], [32, 16, 1, 2], [16, 32, 1, 1]]
examples:
  - {inputs: {X: [1, 3, 8, 8], W: [16, 3, 3, 3]}, outputs: {Y: [1, 16, 6, 6]}}
