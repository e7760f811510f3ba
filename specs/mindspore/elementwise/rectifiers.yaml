op: ReLU
doc: Puts zero in place of each negative element.
inputs:
  input: {dtype: [real, unsigned, bool]}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [null, 6, 28, 28]}, outputs: {output: [null, 6, 28, 28]}}
---
op: ReLU6
extends: ReLU
rename: {input: x}
doc: Keeps each element between 0 and 6.
inputs:
  x: {dtype: [float16, float32]}
---
op: LeakyReLUExt
extends: ReLU
doc: Scales each negative element by `negative_slope`.
attrs:
  negative_slope: {type: number, default: 0.01}
inputs:
  input: {dtype: floats}
reference: none
---
op: EluExt
extends: ReLU
doc: Puts `alpha * (exp(x) - 1)` in place of each negative element.
attrs:
  alpha: {type: float, default: 1.0}
inputs:
  input: {dtype: all}
reference: none
---
op: Elu
extends: EluExt
rename: {input: input_x}
doc: Puts `exp(x) - 1` in place of each negative element.
require:
  - alpha == 1
reference: mindspore
---
op: CeLU
extends: ReLU6
doc: Puts `alpha * (exp(x / alpha) - 1)` in place of each negative element.
attrs:
  alpha: {type: float, default: 1.0}
inputs:
  x: {dtype: ieee}
require:
  - alpha != 0
---
op: SeLUExt
extends: ReLU
doc: An ELU scaled by the constants that keep mean and variance steady.
inputs:
  input: {dtype: [float16, bfloat16, float32]}
reference: none
---
op: SoftplusExt
extends: ReLU
doc: "`log(1 + exp(beta * x)) / beta`, or just `x` where `beta * x` is above the threshold."
attrs:
  beta: {type: number, default: 1}
  threshold: {type: number, default: 20}
inputs:
  input: {dtype: floats}
require:
  - beta != 0
