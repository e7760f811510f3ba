op: [AbsGrad, ACosGrad, AsinGrad, AtanGrad]
doc: The gradient of an elementwise function, from its input and the gradient of its result.
inputs:
  x: {shape: (*dims), dtype: all}
  dout: {shape: (*dims), dtype: all}
outputs:
  dx: dims
reference:
  lenient:
    - {rule: "(*dims)", when: x.rank == 0 or dout.rank == 0, reason: "It does not compare the shapes if one is a scalar's."}
examples:
  - {inputs: {x: [2, null], dout: [null, 3]}, outputs: {dx: [2, 3]}}
---
op: [AcoshGrad, AsinhGrad]
extends: AbsGrad
rename: {x: out}
doc: The gradient of an inverse hyperbolic function, from its result and that result's gradient.
---
op: TanhGrad
doc: The gradient of Tanh, `dy * (1 - y * y)`.
dtypes:
  T: [all]
inputs:
  y: {shape: (*dims), dtype: T}
  dy: {shape: (*dims), dtype: T}
outputs:
  dx: dims
---
op: ReciprocalGrad
extends: AbsGrad
rename: {x: y, dout: dy, dx: z}
doc: The gradient of Reciprocal, `-dy * y * y`.
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
---
op: SqrtGrad
extends: AbsGrad
rename: {x: dy, dout: y, dx: z}
doc: The gradient of Sqrt, from its result and that result's gradient.
---
op: RsqrtGrad
extends: AbsGrad
rename: {x: y_backprop, dout: x, dx: output}
doc: The gradient of Rsqrt, from its result and that result's gradient.
---
op: LogitGrad
extends: AbsGrad
rename: {x: grad, dout: input, dx: input_grad}
doc: The gradient of Logit, `grad / (input * (1 - input))`.
attrs:
  eps: {type: float, default: -1.0}
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
