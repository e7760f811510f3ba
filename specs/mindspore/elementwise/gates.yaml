op: Sigmoid
extends: mindspore.Log
doc: The logistic function of each element, `1 / (1 + exp(-x))`.
---
op: LogSigmoid
doc: The logarithm of the logistic function. The buffer is kept for the gradient.
inputs:
  input: {dtype: [float16, bfloat16, float32]}
outputs:
  output: input.shape
  buffer: input.shape
reference: none
---
op: [HSwish, SiLU]
doc: Each element times its sigmoid. HSwish takes the hard one.
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, null]}, outputs: {output: [2, null]}}
---
op: HSigmoid
extends: HSwish
doc: A sigmoid of straight pieces, `(x + 3) / 6` kept between 0 and 1.
inputs:
  input: {dtype: [signed, floats]}
---
op: GeLU
extends: HSwish
doc: Each element times the normal distribution function at it, as tanh approximates that.
inputs:
  input: {dtype: floats}
---
op: GeluExt
extends: HSwish
doc: Each element times the normal distribution function at it.
attrs:
  approximate: {type: str, choices: {none: 0, tanh: 1}, default: none}
reference: none
---
op: FastGeLU
extends: HSwish
rename: {input: x}
doc: A cheaper GELU, built on the sigmoid of `1.702 * x`.
inputs:
  x: {dtype: [float16, bfloat16, float32]}
---
op: MishExt
extends: HSwish
doc: Each element times the tanh of its softplus.
inputs:
  input: {dtype: [float16, float32]}
reference: none
