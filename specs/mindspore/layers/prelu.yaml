op: PReLU
doc: Multiplies the negative elements by a weight, one for each channel or one for all.
inputs:
  input: {shape: "(*dims)", dtype: [float16, float32]}
  weight: {shape: "(slopes)", dtype: [float16, float32]}
require:
  - check: slopes == 1 or len(dims) >= 2 and slopes == dims[1]
    message: there are {slopes} weights, which is neither 1 nor the channels of {dims}
outputs:
  output: dims
reference:
  wrong:
    - {when: "0 in dims", reason: The CPU kernel fails on an empty tensor.}
examples:
  - {inputs: {input: [null, 3, 8], weight: [3]}, outputs: {output: [null, 3, 8]}}
---
op: PReLUGrad
doc: The gradients of PReLU's input and weight.
inputs:
  dy: {shape: "(*dims)", dtype: all}
  x: {shape: "(*dims)", dtype: all}
  weight: {shape: "(slopes)", dtype: all}
require:
  - mindspore.PReLU(dims, (slopes,))
outputs:
  dx: {shape: dims, dtype: x.dtype}
  dw: {shape: (slopes), dtype: weight.dtype}
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
  wrong:
    - {when: "0 in dims", reason: The CPU kernel fails on an empty tensor.}
sample:
  dy.dtype: [float32]
  x.dtype: [float32]
  weight.dtype: [float32]
