op: MaxPool
extends: mindspore.MaxPool
implements: MaxPool
doc: Wrong on purpose, as it forgets the last row of windows.
outputs:
  output: (N, C, out[0] - 1, out[1])
