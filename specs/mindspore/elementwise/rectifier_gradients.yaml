op: [ReluGrad, ReLU6Grad]
doc: Lets the gradient through where the rectifier did not clip `x`.
inputs:
  y_backprop: {shape: (*dims), dtype: all}
  x: {shape: (*dims), dtype: all}
outputs:
  output: dims
examples:
  - {inputs: {y_backprop: [null, 6], x: [32, null]}, outputs: {output: [32, 6]}}
---
op: EluGrad
extends: ReluGrad
rename: {y_backprop: dout, x: out, output: dx}
doc: The gradient of Elu, from its result.
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
---
op: EluGradExt
extends: EluGrad
rename: {out: x_or_out}
doc: The gradient of EluExt, from its input, or from its result if `is_result` holds.
attrs:
  alpha: {type: float, default: 1.0}
  is_result: {type: bool, default: false}
reference: none
---
op: SeluGrad
extends: ReluGrad
rename: {y_backprop: gradient, x: result}
doc: The gradient of SeLUExt, from its result.
reference: none
---
op: LeakyReLUGradExt
extends: ReluGrad
rename: {y_backprop: dy, x: input, output: dx}
doc: The gradient of LeakyReLUExt, from its input, or from its result if `is_result` holds.
attrs:
  negative_slope: {type: number, default: 0.01}
  is_result: {type: bool, default: false}
outputs:
  dx: {shape: dims, dtype: input.dtype}
reference: none
---
op: SoftplusGradExt
doc: The gradient of SoftplusExt, from its input.
attrs:
  beta: {type: number, default: 1}
  threshold: {type: number, default: 20}
dtypes:
  T: [floats]
inputs:
  dout: {shape: (*dims), dtype: T}
  x: {shape: (*dims), dtype: T}
outputs:
  output: dims
reference: none
