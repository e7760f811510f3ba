op: Dropout
doc: Zeroes elements at random and scales up the rest. The mask tells which were kept.
attrs:
  keep_prob: {type: float, max: 1, default: 0.5}
  Seed0: {type: int, default: 0}
  Seed1: {type: int, default: 0}
inputs:
  x: {dtype: floats}
require:
  - keep_prob > 0
outputs:
  output: x.shape
  mask: x.shape
examples:
  - {inputs: {x: [null, 8]}, outputs: {output: [null, 8], mask: [null, 8]}}
