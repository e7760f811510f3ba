op: Absent
doc: Implements an op that MindSpore lacks.
implements: {mindspore: NoSuchOp, header: none}
outputs: {}
---
op: Misfit
doc: Has other inputs than the op that it implements.
implements: {mindspore: ReLU, header: none}
inputs: {first: {}, second: {}}
outputs:
  y: first.shape
