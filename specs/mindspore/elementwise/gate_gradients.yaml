op: SigmoidGrad
doc: The gradient of Sigmoid, `dy * y * (1 - y)`.
inputs:
  y: {shape: (*dims), dtype: all}
  dy: {shape: (*dims), dtype: all}
outputs:
  output: dims
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
examples:
  - {inputs: {y: [2, null], dy: [null, 3]}, outputs: {output: [2, 3]}}
---
op: HSigmoidGrad
extends: mindspore.TanhGrad
rename: {y: grads, dy: input_x, dx: output}
doc: The gradient of HSigmoid, from its input.
---
op: HSwishGrad
extends: mindspore.TanhGrad
rename: {y: y_grad, dy: x, dx: output}
doc: The gradient of HSwish, from its input.
---
op: SiLUGrad
extends: SigmoidGrad
rename: {y: dout, dy: x}
doc: The gradient of SiLU, from its input.
reference: none
---
op: MishGradExt
extends: SiLUGrad
doc: The gradient of MishExt, from its input.
dtypes:
  T: [float16, float32]
inputs:
  dout: {dtype: T}
  x: {dtype: T}
---
op: GeluGradExt
extends: SiLUGrad
rename: {dout: grad, x: input, output: dinput}
doc: The gradient of GeluExt, from its input.
attrs:
  approximate: {type: str, choices: {none: 0, tanh: 1}, default: none}
outputs:
  dinput: {shape: dims, dtype: input.dtype}
---
op: GeLUGrad
doc: The gradient of GeLU, from its input `x` and its result `y`.
inputs:
  dy: {shape: (*dims), dtype: all}
  x: {shape: (*dims), dtype: all}
  y: {shape: (*dims), dtype: all}
outputs:
  output: dims
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
---
op: FastGeLUGrad
doc: The gradient of FastGeLU, from its input.
inputs:
  dy: {shape: (*dims), dtype: [float16, bfloat16, float32]}
  x: {shape: (*dims), dtype: all}
outputs:
  output: dims
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
---
op: LogSigmoidGrad
doc: The gradient of LogSigmoid, from its input and its buffer.
inputs:
  dy: {shape: (*dims), dtype: [float16, bfloat16, float32]}
  input: {shape: (*dims), dtype: all}
  buffer: {dtype: all}
outputs:
  grad_input: dims
reference: none
