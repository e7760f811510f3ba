op: LogSoftmax
doc: The logarithm of Softmax.
attrs:
  axis: {type: int, min: first_axis(dims), max: last_axis(dims), default: -1}
inputs:
  logits: {shape: "(*dims)", dtype: all}
outputs:
  output: dims
reference:
  wrong:
    - {when: "len(dims) == 0", reason: The CPU kernel fails on a scalar.}
examples:
  - {inputs: {logits: [null, 10]}, outputs: {output: [null, 10]}}
---
op: LogSoftmaxGrad
extends: LogSoftmax
rename: {output: logits_grad}
doc: The gradient of LogSoftmax, from its result and that result's gradient.
inputs:
  grad: {shape: "(*dims)", dtype: all}
outputs:
  logits_grad: {dtype: grad.dtype}
reference:
  wrong:
    - when: "logits.dtype != grad.dtype"
      reason: "Eager mode gives the dtype of logits, and a graph that of grad."
    - {when: "len(dims) == 0", reason: The CPU kernel fails on a scalar.}
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
---
op: LogSoftmaxExt
doc: The logarithm of Softmax, computed in a dtype of the caller's choice.
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims), optional: true}
  dtype: {type: dtype, choices: [all], optional: true}
inputs:
  input: {shape: "(*dims)", dtype: all}
outputs:
  output: {shape: dims, dtype: dtype if given(dtype) else input.dtype}
reference: none
