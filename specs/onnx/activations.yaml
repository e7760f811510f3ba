op: Softplus
doc: log(1 + exp(x)) of each element.
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {dtype: T}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
---
op: Sigmoid
extends: Softplus
since: 6
doc: 1 / (1 + exp(-x)) of each element.
dtypes:
  T: [ieee, bfloat16 since 13]
---
op: HardSigmoid
extends: Softplus
since: 6
doc: alpha * x + beta of each element, held between 0 and 1.
attrs:
  alpha: {type: float, default: 0.2}
  beta: {type: float, default: 0.5}
---
op: HardSwish
extends: Softplus
since: 14
doc: Scales each element by x / 6 + 1 / 2, held between 0 and 1.
---
op: Swish
extends: Softplus
since: 24
doc: Scales each element by the sigmoid of alpha * x.
attrs:
  alpha: {type: float, default: 1}
---
op: Mish
extends: Softplus
since: 18
doc: Scales each element by the tanh of its softplus.
---
op: Gelu
extends: Softplus
since: 20
doc: Scales each element by the normal distribution's share below it.
attrs:
  approximate: {type: str, default: none, choices: [none, tanh]}
dtypes:
  T: [ieee, bfloat16]
---
op: LeakyRelu
extends: Softplus
since: 6
doc: Scales each negative element by alpha.
attrs:
  alpha: {type: float, default: 0.01}
dtypes:
  T: [ieee, bfloat16 since 16]
---
op: ThresholdedRelu
extends: Softplus
doc: Zeroes each element that is not above alpha.
attrs:
  alpha: {type: float, default: 1}
---
op: Elu
extends: Softplus
since: 6
doc: Replaces each negative element with alpha * (exp(x) - 1).
attrs:
  alpha: {type: float, default: 1}
---
op: Selu
extends: Softplus
since: 6
doc: Elu, scaled by gamma.
attrs:
  alpha: {type: float, default: 1.6732632}
  gamma: {type: float, default: 1.050701}
---
op: Celu
extends: Softplus
since: 12
doc: Replaces each negative element with alpha * (exp(x / alpha) - 1).
attrs:
  alpha: {type: float, default: 1}
dtypes:
  T: [float32, ieee since 28, bfloat16 since 28]
---
op: Softsign
doc: x / (1 + abs(x)) of each element.
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  input: {dtype: T}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
op: Shrink
extends: Softsign
since: 9
doc: Zeroes each element within lambd of 0, and moves the others toward 0 by bias.
attrs:
  bias: {type: float, default: 0}
  lambd: {type: float, default: 0.5}
dtypes:
  T: [numeric]
